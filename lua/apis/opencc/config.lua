-- Reads, checks and saves the opencc.* settings.

local english = require("/apis/opencc/lang/en");
local storage = require("/apis/opencc/storage");
local text = require("/apis/opencc/text");

---@class opencc.Connection
---@field url string Has no trailing slash.
---@field token string
---@field timeout number The overall deadline, in seconds.

---@class opencc.Turn The latest prompt. It is saved before it is sent, so that a reboot loses nothing.
---@field prompt string? Dropped once the outcome is known.
---@field requestKey string?
---@field sessionId string?
---@field opensSession boolean? Whether it is the first of its conversation.
---@field act true? Its agent may drive this turtle.
---@field turtleKey string? The key of the order journal, once the proxy knows it.
---@field jobId string? Nil until the proxy has accepted it.
---@field collected true? Its outcome has been given to a caller.

local URL = "opencc.proxy_url";
local TOKEN = "opencc.proxy_token";
local SESSION = "opencc.session_id";
local TIMEOUT = "opencc.timeout";
local TURN = "opencc.turn";
local ALLOW_HTTP = "opencc.allow_http";
local DEFAULT_TIMEOUT = 3600;

---@param name string
---@param problem string A phrase's key.
---@return nil, opencc.Failure
local function refuse(name, problem)
  return nil, { code = "invalid_setting", setting = name, problem = problem, detail = english[problem] };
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
    return refuse(URL, "setting_scheme");
  end
  if url:find("[^!-~]") or url:find("[?#]") then
    return refuse(URL, "setting_url_characters");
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
    return refuse(TOKEN, type(value) == "number" and "setting_number" or "setting_not_text");
  end
  local token = text.trim(value);
  if token:find("[^ -~]") then
    return refuse(TOKEN, "setting_token_characters");
  end
  return token;
end

---@param value any
---@return number? seconds
---@return opencc.Failure? failure
local function parseTimeout(value)
  local seconds = value == nil and DEFAULT_TIMEOUT or tonumber(value);
  if not (seconds and seconds >= 1 and seconds < math.huge) then
    return refuse(TIMEOUT, "setting_seconds");
  end
  return seconds;
end

---@param url string
---@return boolean
local function travelsInClear(url)
  local authority = url:lower():match("^http://([^/]*)");
  local host = authority and authority:gsub(":%d+$", "");
  return host ~= nil and host ~= "localhost" and host ~= "[::1]" and not host:find("^127%.%d+%.%d+%.%d+$");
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
  settings.define(TURN, { type = "table", description = "The latest prompt. Saved by opencc." });
  settings.define(ALLOW_HTTP, { type = "boolean", default = false, description = "Allow plain HTTP to any host." });
  settings.define("opencc.lang", { type = "string", default = "en", description = "en or fr." });
end

---@param settings table
---@param overrides { url: string?, token: string? } Kept out of `settings`, whose `save` writes every value.
---@return opencc.Config
function config.new(settings, overrides)
  ---@class opencc.Config
  local stored = {};
  local unsaved = {};

  ---The saved session belongs to the saved proxy and token: a client pointed elsewhere must leave it alone.
  ---@return boolean
  function stored.isOneOff()
    for _, field in ipairs(FIELDS) do
      local saved, override = field.parse(settings.get(field.name)), overrides[field.key];
      if saved and override and field.parse(override) ~= saved then
        return true;
      end
    end
    return false;
  end

  ---@param name string
  ---@return any
  local function recall(name)
    if stored.isOneOff() then
      return unsaved[name];
    end
    return settings.get(name);
  end

  ---@param name string
  ---@param value any Nil forgets it.
  ---@return true? kept
  ---@return opencc.Failure? failure
  local function keep(name, value)
    if stored.isOneOff() then
      unsaved[name] = value;
      return true;
    end
    return storage.keep(settings, name, value);
  end

  ---@return string? url One that a token may be sent to.
  ---@return opencc.Failure? failure
  function stored.address()
    local url, failure = parseUrl(overrides.url or settings.get(URL));
    if url and travelsInClear(url) and settings.get(ALLOW_HTTP) ~= true then
      return nil, { code = "insecure_url" };
    end
    return url, failure;
  end

  ---@return opencc.Connection? connection
  ---@return opencc.Failure? failure
  function stored.connection()
    local connection = {};
    local url, unusable = stored.address();
    if not url then
      return nil, unusable;
    end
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
    if not storage.hasRoomFor(checked) then
      return nil, { code = "save_failed", problem = "nothing_saved" };
    end
    for name, value in pairs(checked) do
      settings.set(name, value);
    end
    return storage.save(settings);
  end

  ---@return string?
  function stored.sessionId()
    local saved = recall(SESSION);
    return not isBlank(saved) and tostring(saved) or nil;
  end

  ---@param sessionId string? Nil forgets the session.
  ---@return true? kept
  ---@return opencc.Failure? failure
  function stored.keepSession(sessionId)
    return keep(SESSION, sessionId);
  end

  ---@return opencc.Turn?
  function stored.turn()
    local turn = recall(TURN);
    return type(turn) == "table" and (turn.jobId or turn.prompt) and turn or nil;
  end

  ---Also saves a session that did not fit before.
  ---@param turn opencc.Turn?
  ---@return true? kept
  ---@return opencc.Failure? failure
  function stored.keepTurn(turn)
    local kept, failure = keep(TURN, turn);
    local sessionId = not stored.isOneOff() and storage.unsaved(settings, SESSION);
    if kept and sessionId then
      return keep(SESSION, sessionId);
    end
    return kept, failure;
  end

  return stored;
end

return config;
