-- Ctrl+T in a program that asks under `parallel`.

local check = require("check");
local fixture = require("fixture");
local test, equal, accepted, status = check.test, check.equal, fixture.accepted, fixture.status;

local SILENCE = { after = 1000 };
local SUBMIT, POLL, STOP = "POST /ask", "GET /ask/job_1/status", "POST /ask/job_1/stop";
local PRELUDE = [[
  local client = require("/apis/libopencc").new({ http = http, settings = settings });
  local function ask() client.ask("dig"); end
  local function listen() while true do os.pullEvent("rednet_message"); end end
  local function leave() os.pullEventRaw("terminate"); print("Left"); end
]];

local function terminated(source, ...)
  local turtle = fixture.configured({ files = { ["own.lua"] = PRELUDE .. source } });
  turtle.expect(...);
  turtle.type("own", 1);
  turtle.terminate();
  return turtle.calls(), turtle.everything():match("> own (.*)");
end

for source, lastWords in pairs({
  ["parallel.waitForAny(listen, ask)"] = "Terminated",
  ["parallel.waitForAny(ask, listen)"] = "Terminated",
  ["parallel.waitForAll(listen, ask)"] = "Terminated",
  ["parallel.waitForAny(listen, function() parallel.waitForAll(listen, ask); end)"] = "Terminated",
  ["parallel.waitForAny(leave, ask)"] = "Left",
}) do
  test("Ctrl+T stops the agent once, and waits for its end, under " .. source, function()
    equal({ terminated(source, accepted(), SILENCE, status("running"), status("stopped")) },
      { { SUBMIT, POLL, STOP, POLL }, lastWords });
  end);

  test("Ctrl+T stops an agent whose job is not known yet, under " .. source, function()
    equal(terminated(source, SILENCE, accepted(), status("stopped")), { SUBMIT, SUBMIT, STOP });
  end);
end

test("under parallel, onTerminate is called once, in place of the stop", function()
  equal({ terminated([[
    parallel.waitForAny(function() client.ask("dig", { onTerminate = function() print("Mine"); end }); end, listen);
  ]], accepted(), SILENCE) }, { { SUBMIT, POLL }, "Mine Terminated" });
end);

test("Ctrl+T after the answer stops nothing", function()
  equal({ terminated("parallel.waitForAll(listen, ask)", fixture.answer("Dug.")) }, { { SUBMIT, POLL }, "Terminated" });
end);

test("parallel keeps its events, its result and its errors, and other programs keep CraftOS's own", function()
  local turtle = fixture.configured();
  local original = turtle.globals.parallel.waitForAny;
  turtle.expect(fixture.answer("Dug.", nil, 2));
  equal({ turtle.evaluate(PRELUDE .. [[
    local heard;
    os.queueEvent("rednet_message", 4, nil, "hi");
    local first = parallel.waitForAny(function() heard = { os.pullEvent("rednet_message") }; listen(); end, ask);
    return first, heard, pcall(parallel.waitForAll, function() error("Broken", 0); end);
  ]]) }, { 2, { "rednet_message", 4, nil, "hi" }, false, "Broken" });
  equal(turtle.evaluate("return parallel.waitForAny"), original);
end);
