-- Real HTTP in real time. Its http.rules allow this machine and nothing else, and it has no TLS.

local socket = require("socket");

local function joinChunks(encoded)
  local chunks, position = {}, 1;
  while true do
    local size, start = encoded:match("^(%x+)[^\r]*\r\n()", position);
    size = size and tonumber(size, 16);
    if not size or size == 0 then
      return size and table.concat(chunks);
    end
    table.insert(chunks, encoded:sub(start, start + size - 1));
    position = start + size + 2;
  end
end

-- Nil until the response is whole.
local function parseResponse(received, closed)
  local status, reason, head, body = received:match("^HTTP/1%.%d (%d+) ?([^\r]*)(.-)\r\n\r\n(.*)$");
  if not status then
    return nil;
  end
  local headers = {};
  for name, value in head:gmatch("\r\n([^:]+): *([^\r]*)") do
    headers[name] = value;
  end
  local length = tonumber(head:lower():match("\r\ncontent%-length: *(%d+)") or "");
  if head:lower():find("\r\ntransfer%-encoding: *chunked") then
    body = joinChunks(body);
  elseif (length and #body < length) or (not length and not closed) then
    body = nil;
  end
  return body and { status = tonumber(status), reason = reason, headers = headers, body = body };
end

local function formatRequest(request)
  local lines = { request.method .. " " .. request.address.target .. " HTTP/1.1" };
  table.insert(lines, "host: " .. request.address.authority);
  for name, value in pairs(request.headers) do
    table.insert(lines, name .. ": " .. value);
  end
  return table.concat(lines, "\r\n") .. "\r\n\r\n" .. (request.body or "");
end

local function new()
  local receivers = {};
  local network = { clock = { now = socket.gettime } };

  function network.clock.waitUntil(time)
    local connections = {};
    for connection in pairs(receivers) do
      table.insert(connections, connection);
    end
    for _, connection in ipairs((socket.select(connections, nil, math.max(time - socket.gettime(), 0)))) do
      receivers[connection]();
    end
  end

  function network.permits(host)
    return host == "localhost" or host:find("^127%.%d+%.%d+%.%d+$") ~= nil;
  end

  function network.send(request, listener)
    local connection, received = socket.connect(request.address.host, request.address.port), "";
    local function drop()
      if connection then
        receivers[connection] = nil;
        connection:close();
      end
    end
    -- CC:Tweaked says the same of a closed port and of one that answers TLS in plain text.
    if not connection or request.address.secure then
      drop();
      listener.fail("Could not connect");
      return drop;
    end

    -- A failed send is no verdict: a server may answer and close before it has read a large body.
    connection:send(formatRequest(request));
    connection:settimeout(0);
    receivers[connection] = function()
      local all, problem, part = connection:receive("*a");
      received = received .. (all or part);
      local closed = problem ~= "timeout";
      local response = parseResponse(received, closed);
      if response then
        listener.respond(response);
      elseif closed then
        listener.fail("Could not connect");
      else
        listener.progress();
      end
    end;
    return drop;
  end

  return network;
end

return { new = new };
