-- Reads, checks and saves the opencc.* settings.

local text = require("/apis/opencc/text");

---@class opencc.Connection
---@field url string Has no trailing slash.
---@field token string
---@field timeout number The overall deadline, in seconds.

local URL = "opencc.proxy_url";
local TOKEN = "opencc.proxy_token";
local SESSION = "opencc.session_id";
local TIMEOUT = "opencc.timeout";
local DEFAULT_TIMEOUT = 60;

---@param name string
---@param detail string
---@return nil, opencc.Failure
local function refuse(name, detail)
  return nil, { code = "invalid_setting", setting = name, detail = detail };
end

---@param value any
---@return boolean
local function isBlank(value)
  return value == nil or (type(value) == "string" and text.trim(value) == "");
end

---@param value any
---@return string? url
---@return opencc.Failure? failure
local function parseUrl(value)
  if isBlank(value) then
    return nil, { code = "missing_setting", setting = URL };
  end
  local url = text.trim(tostring(value)):gsub("/+$", "");
  if not url:lower():find("^https?://[^/]") then
    return refuse(URL, "must start with https:// or http://, then a host");
  end
  if url:find("[^!-~]") or url:find("[?#]") then
    return refuse(URL, "cannot hold a space, an accent, ? or #");
  end
  return url;
end

---@param value any
---@return string? token
---@return opencc.Failure? failure
local function parseToken(value)
  if isBlank(value) then
    return nil, { code = "missing_setting", setting = TOKEN };
  end
  -- `set` stores 007123 as the number 7123, from which the token cannot be recovered.
  if type(value) ~= "string" then
    return refuse(TOKEN, "was stored as a " .. type(value) .. ", not as text");
  end
  local token = text.trim(value);
  if token:find("[^ -~]") then
    return refuse(TOKEN, "cannot hold an accent or a control character");
  end
  return token;
end

---@param value any
---@return number? seconds
---@return opencc.Failure? failure
local function parseTimeout(value)
  local seconds = value == nil and DEFAULT_TIMEOUT or tonumber(value);
  if not (seconds and seconds >= 1 and seconds < math.huge) then
    return refuse(TIMEOUT, "must be a number of seconds, 1 or more");
  end
  return seconds;
end

local FIELDS = {
  { key = "url", name = URL, parse = parseUrl },
  { key = "token", name = TOKEN, parse = parseToken },
  { key = "timeout", name = TIMEOUT, parse = parseTimeout },
};

local config = {};

---Describes the settings to `set`, which then refuses a value of the wrong type. Lasts until the next reboot.
---@param settings table
function config.define(settings)
  settings.define(URL, { type = "string", description = "Address of the ocbridge proxy." });
  settings.define(TOKEN, { type = "string", description = "The proxy's token." });
  settings.define(SESSION, { type = "string", description = "The current conversation. Saved by opencc." });
  settings.define(TIMEOUT, { type = "number", default = DEFAULT_TIMEOUT, description = "Seconds to wait in all." });
end

---@param settings table
---@param overrides { url: string?, token: string? } Kept out of `settings`, whose `save` writes every value.
---@return opencc.Config
function config.new(settings, overrides)
  ---@class opencc.Config
  local stored = {};
  ---@type string?
  local separateSession;

  ---The saved session belongs to the saved proxy and token: a client pointed elsewhere must leave it alone.
  ---@return boolean
  local function pointsElsewhere()
    for _, field in ipairs(FIELDS) do
      local saved, override = field.parse(settings.get(field.name)), overrides[field.key];
      if saved and override and field.parse(override) ~= saved then
        return true;
      end
    end
    return false;
  end

  ---@return true? written
  ---@return opencc.Failure? failure
  local function writeToDisk()
    -- `save` returns false if it cannot open the file, and throws if the disk fills up.
    local returned, written = pcall(settings.save);
    if returned and written then
      return true;
    end
    return nil, { code = "save_failed" };
  end

  ---@return opencc.Connection? connection
  ---@return opencc.Failure? failure
  function stored.connection()
    local connection = {};
    for _, field in ipairs(FIELDS) do
      local value, failure = field.parse(overrides[field.key] or settings.get(field.name));
      if not value then
        return nil, failure;
      end
      connection[field.key] = value;
    end
    return connection;
  end

  ---@param values { url: string?, token: string? }
  ---@return true? saved
  ---@return opencc.Failure? failure
  function stored.save(values)
    local checked = {};
    for _, field in ipairs(FIELDS) do
      if values[field.key] then
        local value, failure = field.parse(values[field.key]);
        if not value then
          return nil, failure;
        end
        checked[field.name] = value;
      end
    end
    for name, value in pairs(checked) do
      settings.set(name, value);
    end
    return writeToDisk();
  end

  ---@return string?
  function stored.sessionId()
    if pointsElsewhere() then
      return separateSession;
    end
    local saved = settings.get(SESSION);
    return not isBlank(saved) and tostring(saved) or nil;
  end

  ---@param sessionId string? Nil forgets the session.
  ---@return true? kept
  ---@return opencc.Failure? failure
  function stored.keepSession(sessionId)
    if pointsElsewhere() then
      separateSession = sessionId;
      return true;
    end
    if sessionId then
      settings.set(SESSION, sessionId);
    else
      settings.unset(SESSION);
    end
    return writeToDisk();
  end

  return stored;
end

return config;
