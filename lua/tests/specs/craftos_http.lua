local check = require("check");
local fixture = require("fixture");
local test, equal, throws = check.test, check.equal, check.throws;

local function post(turtle, fields)
  return turtle.evaluate("return http.post({ url = 'https://a.example/', body = '', " .. (fields or "") .. " })");
end

test("double: a request ends in a handle, a message with a handle, or a message", function()
  local turtle = fixture.bare();
  turtle.expect({ status = 202, body = "fine" });
  turtle.expect({ status = 404, body = "gone" });
  turtle.expect({ failure = "Could not connect" });
  equal(post(turtle).readAll(), "fine");
  local success, phrase, handle = post(turtle);
  equal({ success, phrase, handle.getResponseCode(), handle.readAll() }, { nil, "", 404, "gone" });
  equal({ post(turtle) }, { nil, "Could not connect" });
end);

test("double: bad and private URLs get CraftOS's messages", function()
  for url, message in pairs({
    ["a.example"] = "Must specify http or https",
    ["ftp://a.example"] = "Invalid protocol 'ftp'",
    ["http://a b"] = "URL malformed",
    ["http://172.16.0.1"] = "Domain not permitted",
  }) do
    equal({ fixture.bare().evaluate(("return http.get(%q)"):format(url)) }, { nil, message });
    equal({ fixture.bare().globals.http.checkURL(url) }, { false, message });
  end
end);

test("double: a timeout above 60, a timeout as text and a newline in a header throw", function()
  local request = fixture.bare().globals.http.request;
  throws("out of range", request, { url = "https://a.example", timeout = 61 });
  throws("number expected", request, { url = "https://a.example", timeout = "5" });
  throws("prohibited", request, { url = "https://a.example", headers = { A = "b\n" } });
end);

test("double: the timeout measures silence, 30 s by default, and 0 turns it off", function()
  local turtle = fixture.bare();
  turtle.expect({ after = 31 });
  turtle.expect({ after = 70, dripEvery = 10, body = "dripped" });
  turtle.expect({ after = 65, body = "patient" });
  equal({ post(turtle) }, { nil, "Timed out" });
  equal(turtle.globals.os.clock(), 30);
  equal(post(turtle).readAll(), "dripped");
  equal(post(turtle, "timeout = 0").readAll(), "patient");
end);

test("double: a response is matched by URL alone", function()
  local turtle = fixture.bare();
  turtle.expect({ after = 1, body = "first" });
  turtle.expect({ after = 2, body = "second" });
  equal(turtle.evaluate("http.request('https://a.example'); return http.get('https://a.example').readAll()"), "first");
end);

test("double: a redirect takes the token to another host", function()
  local turtle = fixture.bare();
  turtle.expect({ status = 302, headers = { Location = "https://b.example/x" } });
  turtle.expect({ body = "moved" });
  equal(post(turtle, "headers = { Authorization = 'secret' }").readAll(), "moved");
  local onward = turtle.requests[2];
  equal({ onward.method, onward.address.host, onward.headers.authorization }, { "POST", "b.example", "secret" });
end);

test("double: sleep discards a response, unless it runs in parallel", function()
  local turtle = fixture.bare();
  turtle.expect({ after = 1 });
  turtle.expect({ after = 1, body = "kept" });
  equal(turtle.evaluate([[
    http.request("https://a.example"); sleep(2); os.startTimer(1);
    return (os.pullEvent());
  ]]), "timer");
  equal(turtle.evaluate([[
    local response;
    parallel.waitForAll(function() sleep(2); end, function() response = http.get("https://a.example"); end);
    return response.readAll();
  ]]), "kept");
end);

test("double: Ctrl+T throws and leaves the socket open; a reboot closes it", function()
  local turtle = fixture.bare({ files = { ["fetch.lua"] = "print(pcall(http.get, 'https://a.example'))" } });
  turtle.expect({ after = 20 });
  turtle.type("fetch", 1);
  turtle.terminate();
  equal({ turtle.screen.row(2), turtle.requests[1].closed }, { "false\tTerminated" });
  turtle.reboot();
  equal(turtle.requests[1].closed, true);
end);
