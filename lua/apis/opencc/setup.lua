-- The installer's questions: finds an address that answers, and only then sends it a token.

local api = require("/apis/opencc/api");
local config = require("/apis/opencc/config");
local display = require("/apis/opencc/display");
local libopencc = require("/apis/libopencc");
local say = require("/apis/opencc/phrases").say;
local text = require("/apis/opencc/text");

---@param label string
---@param mask string?
---@return string typed An empty line ends the installation.
local function demand(label, mask)
  local typed = text.trim(display.read(say(label), mask));
  return typed ~= "" and typed or error(say("setup_left"), 0);
end

---@param address string
---@return string? url
---@return opencc.Failure? failure
local function probe(address)
  local url, failure = config.new(settings, { url = address }).address();
  if not url then
    return nil, failure;
  end
  local health, unhealthy = api.health({ http = http, url = url });
  return health and url, unhealthy;
end

---@param candidates string[]
---@return string url
local function findProxy(candidates)
  local firstFailure;
  for _, candidate in ipairs(candidates) do
    local url, failure = probe(candidate);
    if url then
      return url;
    end
    firstFailure = firstFailure or failure;
  end
  display.print(say("proxy", candidates[1]));
  display.print(libopencc.advice(firstFailure), "orange");
  display.print(say("ask_url"));
  return findProxy({ demand("url") });
end

---@param url string
---@param token string
---@return boolean accepted
local function accepts(url, token)
  local _, failure = libopencc.new({ http = http, settings = settings, url = url, token = token }).check();
  if not failure or failure.code == "upstream_down" then
    return true;
  elseif failure.code ~= "unauthorized" and not failure.setting then
    error(libopencc.advice(failure), 0);
  end
  display.print(say("token_refused"), "orange");
  return false;
end

local setup = {};

---@param given string? The address that the player gave.
---@param guess string The address at which the proxy believes it is.
function setup.run(given, guess)
  local stored = config.new(settings, {});
  local savedUrl, saved = stored.address(), stored.connection();
  local url = findProxy(given and { given } or { guess, savedUrl ~= guess and savedUrl or nil });
  display.print(say("proxy", url));

  -- A token saved for one address is never tried on another.
  if not (saved and saved.url == url and accepts(url, saved.token)) then
    local token;
    repeat
      token = demand("token", "*");
    until accepts(url, token);
    local _, failure = stored.save({ url = url, token = token });
    if failure then
      error(libopencc.advice(failure), 0);
    end
    stored.keepSession(nil);
    stored.keepTurn(nil);
  end
  display.print(say("installed", libopencc._VERSION), "lime");
end

return setup;
