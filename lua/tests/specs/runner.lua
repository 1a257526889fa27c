-- turtle.lua as its own process, against a server in this one.

local testsFolder = ...;

local check = require("check");
local fixture = require("fixture");
local host = require("craftos.host");
local socket = require("socket");
local test, equal, contains = check.test, check.equal, check.contains;

local function serveOnce(server, response)
  local client = assert(server:accept());
  client:settimeout(30);
  local length;
  repeat
    local line = assert(client:receive());
    length = length or line:match("^content%-length: (%d+)");
  until line == "";
  local body = assert(length and client:receive(tonumber(length)) or "");
  client:send(response);
  client:close();
  return body;
end

-- `body` gets a function that runs the turtle, serving the responses in turn, and the server's URL.
local function withRunner(body)
  local folder = os.tmpname();
  os.remove(folder);
  local server = assert(socket.bind("127.0.0.1", 0));
  server:settimeout(30);
  local ok, problem = pcall(body, function(lines, ...)
    local command = { "lua5.2", host.quote(testsFolder .. "/turtle.lua"), host.quote(folder .. "/it's a disk") };
    for _, line in ipairs(lines) do
      table.insert(command, host.quote(line));
    end
    local process = assert(io.popen(table.concat(command, " ")));
    local requests = {};
    for index, response in ipairs({ ... }) do
      requests[index] = serveOnce(server, response);
    end
    return process:read("*a"), select(3, process:close()), requests[1];
  end, "http://127.0.0.1:" .. select(2, server:getsockname()));
  server:close();
  os.execute("rm -rf " .. host.quote(folder));
  assert(ok, problem);
end

local function whole(outcome)
  return ("HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s"):format(#outcome.body, outcome.body);
end

test("the runner speaks real HTTP, prints UTF-8 and keeps its disk between runs", function()
  withRunner(function(run, url)
    local setup = "opencc --url " .. url .. " --token occ_x";
    local output, status, request = run({ setup, "opencc été" },
      whole(fixture.accepted("ses_real")), whole(fixture.done("Voilà — l’été")));
    equal({ output, status }, { "> " .. setup .. "\nSaved.\n> opencc été\nVoilà - l'été\n", 0 });
    contains(request, [["\u00E9t\u00E9"]]);

    local body = fixture.refusal(410, "session_expired").body;
    output, status, request = run({ "opencc", "again" },
      ("HTTP/1.1 410 Gone\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{\r\n%x\r\n%s\r\n0\r\n\r\n")
        :format(#body - 1, body:sub(2)));
    contains(output, "> opencc\nPrompt: again\nThis conversation is lost.");
    contains(request, '"ses_real"');
    equal(status, 1);
  end);
end);

test("the runner reports a response that was cut off as a lost connection", function()
  withRunner(function(run, url)
    local output, status = run({ "opencc --url " .. url .. " --token occ_x --check" },
      "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{");
    contains(output, "(Could not connect)");
    equal(status, 1);
  end);
end);

test("the runner fails if the last program still waits for input", function()
  withRunner(function(run)
    equal({ run({ "opencc --version", "opencc" }) }, { "> opencc --version\nopencc 0.2.0\n> opencc\nPrompt:\n", 1 });
  end);
end);
