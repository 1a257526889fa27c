-- The `http` API, on top of a network:
--   permits(host)                    the verdict of http.rules
--   send(request, listener, loop)    starts an exchange, and returns a function that drops it
-- The listener hears `progress()` for each arrival of bytes, then `respond(response)` or `fail(message)`.

local DEFAULT_TIMEOUT, LONGEST_TIMEOUT = 30, 60;
local UPLOAD_LIMIT, DOWNLOAD_LIMIT = 4 * 1024 * 1024, 16 * 1024 * 1024;
local MOST_OPEN, MOST_WAITING = 16, 512;
local FOLLOWED, MOST_REDIRECTS = { [301] = true, [302] = true, [303] = true, [307] = true }, 16;

local function parseUrl(url)
  local scheme, authority, target = url:match("^(%a[%w+.-]*)://([^/?#]*)([^#]*)");
  if url:find('[ "<>\\^`{|}]') or authority == "" then
    return nil, "URL malformed";
  elseif not scheme then
    return nil, "Must specify http or https";
  elseif not scheme:lower():find("^https?$") then
    return nil, "Invalid protocol '" .. scheme:lower() .. "'";
  end
  local host, port = authority:match("^(.-):(%d+)$");
  local secure = scheme:lower() == "https";
  return {
    secure = secure,
    origin = scheme .. "://" .. authority,
    authority = authority,
    host = host or authority,
    port = tonumber(port) or (secure and 443 or 80),
    target = target:find("^/") and target or "/" .. target,
  };
end

-- Names are lower-cased.
local function headersToSend(options)
  local headers = { ["user-agent"] = "computercraft/1.113.1", ["accept-charset"] = "UTF-8", connection = "close" };
  if options.body then
    headers["content-type"] = "application/x-www-form-urlencoded; charset=utf-8";
    headers["content-length"] = tostring(#options.body);
  end
  for name, value in pairs(options.headers or {}) do
    if type(value) == "string" then
      assert(not value:find("[\r\n]") and not value:find("^ "), "a header value contains a prohibited character");
      headers[name:lower()] = value;
    end
  end
  return headers;
end

local function timeoutOf(options)
  local timeout = options.timeout or DEFAULT_TIMEOUT;
  assert(type(timeout) == "number", "bad field 'timeout' (number expected, got " .. type(timeout) .. ")");
  assert(timeout >= 0 and timeout <= LONGEST_TIMEOUT, "timeout out of range");
  return timeout;
end

local function handleFor(response)
  local unread = response.body;
  return {
    getResponseCode = function() return response.status, response.reason; end,
    getResponseHeaders = function() return response.headers; end,
    close = function() unread = nil; end,
    readAll = function()
      local body = assert(unread, "attempt to use a closed file");
      unread = "";
      return body;
    end,
  };
end

-- Returns the API, and a function that drops every open exchange.
local function new(network, loop, pullEvent)
  local open, waiting = {}, {};

  -- An abandoned request keeps its place until it ends.
  local function hasRoom()
    local count = 0;
    for _ in pairs(open) do
      count = count + 1;
    end
    return count < MOST_OPEN;
  end

  local function startWaiting()
    while waiting[1] and hasRoom() do
      table.remove(waiting, 1)();
    end
  end

  local function exchange(call, address, method, body, redirects)
    local listener, drop, cancelTimeout = {}, function() end, function() end;

    local function finish()
      open[listener] = nil;
      cancelTimeout();
      drop();
      if waiting[1] then
        loop.after(0, startWaiting);
      end
    end

    function listener.fail(message, handle)
      finish();
      loop.push("http_failure", call.url, message, handle);
    end

    function listener.progress()
      cancelTimeout();
      if call.timeout > 0 then
        cancelTimeout = loop.after(call.timeout, function() listener.fail("Timed out"); end);
      end
    end

    function listener.respond(response)
      local location = response.headers.Location or response.headers.location;
      local onward = location and parseUrl(location:find("^/") and address.origin .. location or location);
      if onward and call.redirect and FOLLOWED[response.status] and redirects < MOST_REDIRECTS then
        finish();
        exchange(call, onward, response.status == 303 and "GET" or method, body, redirects + 1);
      elseif #response.body > DOWNLOAD_LIMIT then
        listener.fail("Response is too large");
      elseif response.status >= 400 then
        listener.fail(response.reason, handleFor(response));
      else
        finish();
        loop.push("http_success", call.url, handleFor(response));
      end
    end

    if not network.permits(address.host) then
      return listener.fail("Domain not permitted");
    elseif #(body or "") > UPLOAD_LIMIT then
      return listener.fail("Request body is too large");
    end
    open[listener] = finish;
    listener.progress();
    local request = { address = address, method = method, headers = call.headers, body = body, timeout = call.timeout };
    drop = network.send(request, listener, loop);
  end

  local function start(options)
    local call = {
      url = options.url,
      timeout = timeoutOf(options),
      headers = headersToSend(options),
      redirect = options.redirect ~= false,
    };
    local address, problem = parseUrl(options.url);
    if not address then
      return false, problem;
    end
    assert(#waiting < MOST_WAITING, "Too many ongoing HTTP requests");
    local method, body = options.method or (options.body and "POST" or "GET"), options.body;
    table.insert(waiting, function() exchange(call, address, method, body, 0); end);
    startWaiting();
    return true;
  end

  -- Takes the first result for the same URL, whichever request it answers.
  local function await(options)
    local started, problem = start(options);
    while started do
      local event, url, first, second = pullEvent();
      if event == "http_success" and url == options.url then
        return first;
      elseif event == "http_failure" and url == options.url then
        return nil, first, second;
      end
    end
    return nil, problem;
  end

  local function optionsOf(url, body, headers)
    return type(url) == "table" and url or { url = url, body = body, headers = headers };
  end

  local api = {};

  function api.request(...)
    local options = optionsOf(...);
    local started, problem = start(options);
    if not started then
      loop.push("http_failure", options.url, problem);
    end
    return started, problem;
  end

  function api.get(url, headers)
    return await(optionsOf(url, nil, headers));
  end

  function api.post(...)
    local options = optionsOf(...);
    assert(type(options.body) == "string", "bad field 'body' (string expected, got " .. type(options.body) .. ")");
    return await(options);
  end

  function api.checkURL(url)
    local address, problem = parseUrl(url);
    if address and network.permits(address.host) then
      return true;
    end
    return false, problem or "Domain not permitted";
  end

  return api, function()
    waiting = {};
    for _, finish in pairs(open) do
      finish();
    end
  end;
end

return { new = new };
