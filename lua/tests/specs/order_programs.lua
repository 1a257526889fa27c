-- An agent's programs: their output, their approval, and what they cannot get round.

local check = require("check");
local fixture = require("fixture");
local scripted = require("scripted_daemon");
local test, equal, contains = check.test, check.equal, check.contains;
local serving = scripted.serving;

local function awaitingApproval(program)
  local turtle, daemon, world = scripted.new();
  turtle.type("opencc --no-pager --act go", 3);
  turtle.obey({ program = program, approve = true }, 3);
  return turtle, daemon, world;
end

test("a program is saved, sees the game's results, and gives its output and its error", function()
  local turtle = serving();
  local program = "print(turtle.dig()); print(pcall(turtle.select, 17) == false); turtle.up();\nerror('boom')";
  equal(turtle.obey({ program = program }),
    { status = "failed", actions = 1, output = "false Nothing to dig here\ntrue\n", reason = "program:2: boom" });
  equal(turtle.drive.read("opencc-program.txt"), program);
  contains(turtle.obey({ program = "if" }).reason, "program:1:");
  local output = turtle.obey({ program = "for n = 1, 2000 do print(n) end" }).output;
  equal({ #output, output:sub(-5) }, { 4000, "2000\n" });
end);

test("a program has no way to the disk, the network, the token or the real turtle", function()
  local turtle = serving({ right = "computercraft:wireless_modem_normal" });
  local report = turtle.obey({ program = [[
    for name in ("fs http settings shell require load loadstring dofile debug getfenv getmetatable coroutine parallel "
      .. "rednet io term"):gmatch("%a+") do assert(_G[name] == nil and _ENV[name] == nil, name) end
    assert(not (turtle.native or os.run or os.queueEvent or os.pullEvent or os.reboot));
    assert(not pcall(peripheral.call, "right", "transmit", 1, 1, "x") and not peripheral.wrap("right").transmit);
    assert(not pcall(turtle.select, {}));
    string.format, table.insert, math.abs, turtle.up = nil;
    error(setmetatable({}, { __tostring = function() return "all held" end }))]] });
  equal({ report.reason, turtle.obey(scripted.steps("up")).status }, { "all held", "done" });
end);

test("a program cannot catch a limit", function()
  for name, program in pairs({
    range = "while true do pcall(turtle.forward) end",
    fuel_reserve = "while true do xpcall(turtle.up, turtle.up) end",
    max_actions = "while not turtle.dig() do end",
  }) do
    local turtle, _, world = serving({ fuel = 6, settings = { [name] = 3 } });
    local report = turtle.obey({ program = program });
    contains(report.reason, "opencc." .. name);
    equal({ report.status, #world.log }, { "failed", name == "max_actions" and 0 or 3 });
  end
end);

test("a program cannot catch a stop or Ctrl+T, or outwait one", function()
  for _, program in ipairs({
    "while true do pcall(turtle.turnLeft) end", "pcall(sleep, 1e6); turtle.up()",
    "while true do pcall(turtle.getFuelLevel) end", "while true do print() end",
  }) do
    for _, byKeyboard in ipairs({ false, true }) do
      local turtle, daemon, world = serving();
      turtle.obey({ program = program }, 0.5);
      (byKeyboard and turtle.terminate or daemon.stop)(1);
      turtle.run(4);
      equal({ daemon.reports[1].status, daemon.reports[1].actions }, { "stopped", #world.log });
      equal(world.turtle.y, 64);
    end
  end
end);

test("a program that never yields fails, even under pcall, and the turtle stays on", function()
  local turtle = serving();
  local report = turtle.obey({ program = "while true do pcall(function() while true do end end) end" });
  contains(report.reason, "Too long without yielding");
  equal(turtle.obey(scripted.steps("up")).status, "done");
end);

test("a program runs only after the player has seen all of it and said yes", function()
  local turtle, daemon, world = awaitingApproval(("-- filler\n"):rep(15) .. "turtle.up()");
  contains(turtle.screen.cursorLine(), "Enter: more");
  turtle.type("", 3);
  contains(turtle.everything(), "16 turtle.up()");
  equal({ world.log, turtle.screen.cursorLine() }, { {}, "Run it? (y/n)" });
  turtle.type("y", 3);
  equal({ world.log, daemon.reports[1].status }, { { "up" }, "done" });
end);

test("no, an empty answer and leaving the pages each refuse a program", function()
  for answer, lines in pairs({ n = 1, [""] = 1, q = 20 }) do
    local turtle, daemon, world = awaitingApproval(("turtle.up()\n"):rep(lines));
    turtle.type(answer, 3);
    equal({ world.log, daemon.reports[1].status }, { {}, "refused" });
  end
end);

test("a character that the screen lacks cannot hide code from the player", function()
  local turtle, _, world = awaitingApproval("-- harmless\rturtle.up()");
  turtle.type("y", 3);
  equal(world.log, {});
end);

test("a stop, or the end of the prompt, withdraws the question", function()
  local turtle, daemon = awaitingApproval("turtle.up()");
  daemon.stop(1);
  turtle.run(3);
  equal(daemon.reports[1].status, "stopped");
  turtle.obey({ program = "turtle.up()", approve = true }, 3);
  daemon.job = fixture.done("Never mind.");
  turtle.run(5);
  equal({ daemon.reports[2].status, turtle.succeeded }, { "stopped", true });
end);

test("the library refuses a program that needs approval unless it is given a hook", function()
  local turtle, _, world = scripted.new();
  turtle.drive.write("mine.lua",
    'require("/apis/libopencc").new({ http = http, settings = settings }).ask("go", { act = true })');
  turtle.type("mine", 3);
  equal({ turtle.obey({ program = "turtle.up()", approve = true }, 3).status, world.log }, { "refused", {} });
end);
