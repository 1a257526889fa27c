-- One HTTP call to the proxy, ending in a JSON object or a failure.

local text = require("/apis/opencc/text");

-- CraftOS throws if a request's `timeout` is any larger.
local LONGEST_CALL = 60;

local CODE_BY_CRAFTOS_MESSAGE = {
  ["Domain not permitted"] = "blocked",
  ["Unknown host"] = "unknown_host",
  ["Could not create a secure connection"] = "tls_failed",
  ["Timed out"] = "timeout",
  ["Request body is too large"] = "prompt_too_long",
  ["Response is too large"] = "bad_response",
  ["URL malformed"] = "bad_url",
};

-- For an error page that is not the proxy's JSON, and so comes from a reverse proxy or another server.
local CODE_BY_FOREIGN_STATUS = {
  [413] = "prompt_too_long",
  [429] = "rate_limited",
  [502] = "proxy_down",
  [503] = "proxy_down",
  [504] = "timeout",
};

local transport = {};
local keysMade = 0;

---@return string key Differs between calls, computers and reboots.
function transport.uniqueKey()
  keysMade = keysMade + 1;
  return ("%d-%.0f-%d-%06x"):format(os.getComputerID(), os.epoch("utc"), keysMade, math.random(0, 0xFFFFFF));
end

---@param value any
---@return string?
local function stringOrNil(value)
  return type(value) == "string" and value or nil;
end

---@param response table A CraftOS response handle.
---@return table? body
---@return opencc.Failure? failure
local function interpret(response)
  local status = response.getResponseCode();
  local body = textutils.unserialiseJSON(response.readAll() or "");
  response.close();

  if status >= 300 and status < 400 then
    return nil, { code = "redirected", status = status };
  end
  if status < 300 and type(body) == "table" then
    return body;
  end
  if type(body) == "table" and stringOrNil(body.code) then
    return nil, {
      code = body.code,
      status = status,
      detail = stringOrNil(body.message) and text.fromUtf8(body.message),
      sessionId = stringOrNil(body.sessionId),
    };
  end
  return nil, { code = CODE_BY_FOREIGN_STATUS[status] or "bad_response", status = status };
end

---@param http table?
---@param connection opencc.Connection
---@param path string
---@param payload table
---@return table? body
---@return opencc.Failure? failure
function transport.post(http, connection, path, payload)
  if not http then
    return nil, { code = "http_disabled" };
  end
  local request = {
    -- CraftOS matches a response by URL alone, so an abandoned call's answer could be taken for this one's.
    url = connection.url .. path .. "?call=" .. transport.uniqueKey(),
    -- Without options, this escapes each Latin-1 byte as the code point of the same number.
    body = textutils.serialiseJSON(payload),
    headers = { ["Authorization"] = "Bearer " .. connection.token, ["Content-Type"] = "application/json" },
    binary = true,
    -- A followed redirect would hand the token to whichever host it names.
    redirect = false,
    timeout = math.min(connection.timeout, LONGEST_CALL),
  };

  local success, message, errorResponse;
  local function call()
    success, message, errorResponse = http.post(request);
  end
  -- The request's own timeout only measures silence; a response that trickles in would outlast it.
  local function deadline()
    sleep(connection.timeout);
    message = "Timed out";
  end
  parallel.waitForAny(call, deadline);

  local response = success or errorResponse;
  if response then
    return interpret(response);
  end
  return nil, { code = CODE_BY_CRAFTOS_MESSAGE[message] or "unreachable", detail = message };
end

return transport;
