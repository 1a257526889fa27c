-- One HTTP call to the proxy, ending in a JSON object or a failure.

local text = require("/apis/opencc/text");

---@class opencc.Link: opencc.Connection
---@field http table?
---@field onCall fun(line: string)?

---@class opencc.Call
---@field path string
---@field query string?
---@field payload table? Makes it a POST.
---@field wait integer? Seconds for which the proxy is asked to hold the call. CraftOS allows 60 in all.
---@field anonymous boolean? Sends no token.

local SECONDS_TO_RESPOND = 20;

local CODE_BY_CRAFTOS_MESSAGE = {
  ["Domain not permitted"] = "blocked",
  ["Unknown host"] = "unknown_host",
  ["Could not create a secure connection"] = "tls_failed",
  ["Timed out"] = "no_response",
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
  [504] = "no_response",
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
      retryAfter = type(body.retryAfter) == "number" and math.ceil(body.retryAfter) or nil,
    };
  end
  return nil, { code = CODE_BY_FOREIGN_STATUS[status] or "bad_response", status = status };
end

---@param response table
---@return string summary The status, and the id under which the daemon logged the call.
local function describe(response)
  for name, value in pairs(response.getResponseHeaders()) do
    if name:lower() == "x-request-id" then
      return response.getResponseCode() .. " " .. text.fromUtf8(value);
    end
  end
  return tostring((response.getResponseCode()));
end

---@param link opencc.Link
---@param call opencc.Call
---@return table? body
---@return opencc.Failure? failure
function transport.call(link, call)
  if not link.http then
    return nil, { code = "http_disabled" };
  end
  local method = call.payload and "post" or "get";
  local request = {
    -- CraftOS matches a response by URL alone, so an abandoned call's answer could be taken for this one's.
    url = link.url .. call.path .. "?" .. (call.query and call.query .. "&" or "") .. "call=" .. transport.uniqueKey(),
    -- Without options, this escapes each Latin-1 byte as the code point of the same number.
    body = call.payload and textutils.serialiseJSON(call.payload),
    headers = {
      ["Authorization"] = not call.anonymous and "Bearer " .. link.token or nil,
      ["Content-Type"] = call.payload and "application/json",
    },
    binary = true,
    -- A followed redirect would hand the token to whichever host it names.
    redirect = false,
    timeout = (call.wait or 0) + SECONDS_TO_RESPOND,
  };

  local success, message, errorResponse;
  local function exchange()
    success, message, errorResponse = link.http[method](request);
  end
  -- The request's own timeout only measures silence; a response that trickles in would outlast it.
  local function deadline()
    sleep(request.timeout);
    message = "Timed out";
  end
  parallel.waitForAny(exchange, deadline);

  local response = success or errorResponse;
  if link.onCall then
    link.onCall(("%s %s: %s"):format(method:upper(), call.path, response and describe(response) or tostring(message)));
  end
  if response then
    return interpret(response);
  end
  return nil, { code = CODE_BY_CRAFTOS_MESSAGE[message] or "unreachable", detail = message };
end

return transport;
