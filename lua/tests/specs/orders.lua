-- A turtle that serves or acts: its reports, its position, its stops and its limits.

local check = require("check");
local fixture = require("fixture");
local scripted = require("scripted_daemon");
local test, equal, contains = check.test, check.equal, check.contains;
local serving, steps = scripted.serving, scripted.steps;

local MODEM = "computercraft:wireless_modem_normal";
local DOWN = { failure = "Could not connect" };

test("steps run in order up to the first failure, and the report comes with the new state", function()
  local blocks = { ["0,64,-1"] = "minecraft:coal_ore", ["0,64,-3"] = "minecraft:stone" };
  local turtle, daemon, world = serving({ blocks = blocks });
  equal(turtle.obey(steps("inspect detectUp dig forward*5 up")), {
    status = "failed", actions = 3, step = 4, times = 2, reason = "Movement obstructed",
    results = { { step = 1, value = "minecraft:coal_ore" }, { step = 2, value = "false" } },
  });
  equal(world.log, { "dig", "forward", "forward" });
  equal(daemon.state, {
    position = { x = 0, y = 0, z = -2 }, facing = "north", origin = "start", fuel = 98, selected = 1,
    inventory = { { slot = 1, name = "minecraft:coal", count = 1 } }, peripherals = {},
    blocks = { front = "minecraft:stone", up = "minecraft:air", down = "minecraft:air" },
    limits = { range = 64, fuelReserve = 0, actionsLeft = 996 },
  });
  contains(turtle.everything(), "dig forward forward forward: Movement obstructed");
  local sync = daemon.syncs[1];
  equal({ sync.name, sync.serving, sync.last, #sync.key >= 16, #sync.key <= 64 }, { "turtle-7", true, 0, true, true });
end);

test("a bad step fails with a reason, and the turtle goes on serving", function()
  local turtle = serving();
  equal(turtle.obey(steps("craft")).reason, "No crafting table is equipped");
  equal(turtle.obey(steps("native")).reason, "Unknown action: native");
  contains(turtle.obey({ steps = { { action = "select", slot = 17 } } }).reason, "out of range");
  equal(turtle.obey({ steps = { { action = "getItemDetail", detailed = true } } }).results[1].value, "empty");
  equal(turtle.obey({}), { status = "done", actions = 0 });
end);

test("an order that is sent again is not done again, nor polled for in a tight loop", function()
  local turtle, daemon, world = serving();
  daemon.repeats = true;
  turtle.obey(steps("up"));
  turtle.reboot(20);
  equal({ world.log, #daemon.syncs < 25 }, { { "up" }, true });
end);

test("GPS gives the position at once, and the facing after a horizontal move", function()
  local turtle, daemon = serving({ gps = true, right = MODEM, facing = "west" });
  equal({ daemon.state.origin, daemon.state.facing, daemon.state.position.y }, { "gps", "unknown", 64 });
  turtle.obey(steps("up turnLeft back*2"));
  equal({ daemon.state.facing, daemon.state.position }, { "south", { x = 0, y = 65, z = -2 } });
  equal(daemon.state.uncertain, nil);
end);

test("a stop halts steps between two actions, and not the next order", function()
  local turtle, daemon, world = serving();
  turtle.obey(steps("forward*50"), 2);
  local before = #world.log;
  daemon.stop(1);
  turtle.run(5);
  local report = daemon.reports[1];
  equal({ report.status, report.times, daemon.state.position.z }, { "stopped", #world.log, world.turtle.z });
  assert(#world.log <= before + 1);
  equal(turtle.obey(steps("up")).status, "done");
end);

test("Ctrl+T at any moment counts the action in hand, tells the daemon, and ends the serving for good", function()
  for tick = 2, 20 do
    local turtle, daemon, world = serving();
    turtle.obey(steps("forward*50"), tick * 0.05);
    turtle.terminate();
    local sync = daemon.syncs[#daemon.syncs];
    turtle.reboot(5);
    equal({ sync.serving, sync.report.status, sync.report.actions, sync.report.unknown, sync.state.position.z },
      { false, "stopped", #world.log, nil, world.turtle.z });
    equal({ turtle.awaitsKeyboard(), daemon.syncs[#daemon.syncs] }, { true, sync });
  end
end);

test("the library halts the turtle on Ctrl+T under parallel, whichever function comes first", function()
  local turtle, daemon, world = scripted.new();
  turtle.drive.write("mine.lua", [[
    local client = require("/apis/libopencc").new({ http = http, settings = settings });
    parallel.waitForAny(function() sleep(1000); end, client.serve);]]);
  turtle.type("mine", 3);
  turtle.obey(steps("forward*50"), 2);
  turtle.terminate();
  turtle.run(2);
  equal({ daemon.reports[1].status, daemon.reports[1].actions, turtle.succeeded }, { "stopped", #world.log, false });
end);

test("an order goes on while the daemon is down, and is reported soon after it is back", function()
  local turtle, daemon, world = serving();
  daemon.order(steps("forward*10"));
  daemon.refusal = DOWN;
  turtle.run(120);
  daemon.refusal = nil;
  turtle.run(5.1);
  equal({ daemon.reports[1].status, #world.log }, { "done", 10 });
  contains(turtle.everything(), "Trying again.");
end);

test("the range outlives a reboot, and is measured anew when the player types --serve", function()
  local turtle, _, world = serving({ settings = { range = 3 } });
  turtle.obey(steps("forward*2"));
  turtle.reboot(3);
  contains(turtle.obey(steps("forward*5")).reason, "opencc.range");
  contains(turtle.obey(steps("down*5")).reason, "opencc.range");
  equal({ world.turtle.y, world.turtle.z }, { 61, -3 });
  turtle.terminate();
  turtle.type("opencc --serve", 3);
  equal(turtle.obey(steps("forward*3")).status, "done");
end);

test("the fuel reserve is kept, unless fuel is unlimited", function()
  local turtle, _, world = serving({ fuel = 12, settings = { fuel_reserve = 10 } });
  contains(turtle.obey(steps("up*5")).reason, "opencc.fuel_reserve");
  equal({ world.turtle.fuel, turtle.obey(steps("turnLeft")).status }, { 10, "done" });
  equal(serving({ fuel = "unlimited", settings = { fuel_reserve = 10 } }).obey(steps("up*5")).status, "done");
end);

test("the orders of a turn share its actions, across a reboot too", function()
  local turtle, _, world = serving({ settings = { max_actions = 5 } });
  turtle.obey(steps("up*3"));
  turtle.reboot(3);
  equal(turtle.obey({}).status, "done");
  contains(turtle.obey(steps("up*3")).reason, "opencc.max_actions");
  equal({ #world.log, turtle.obey({ turn = 2, steps = steps("up*5").steps }).status }, { 5, "done" });
end);

test("what keeps a turtle from serving is named, and it does not try again after a reboot", function()
  local turtle, daemon = scripted.new();
  daemon.refusal = fixture.refusal(404, "not_found");
  contains(turtle.sentences("opencc --serve"), "TURTLE_ACTIONS=on");
  contains(turtle.sentences("opencc --act dig"), "TURTLE_ACTIONS=on");
  turtle.reboot();
  equal(#turtle.requests, 2);
  turtle.type("set opencc.range -1");
  contains(turtle.sentences("opencc --serve"), "opencc.range must be a whole number");
  contains(turtle.sentences("opencc --serve --act"), "--serve goes without");
  contains(fixture.configured().sentences("opencc --serve"), "Only a turtle");
  contains(fixture.configured().sentences("opencc --act dig"), "Only a turtle");
end);

test("--act syncs first, sends its key and obeys until the answer; a plain prompt does none of it", function()
  local turtle, daemon, world = scripted.new();
  turtle.type("opencc --act rise", 3);
  equal({ turtle.calls()[1], turtle.calls()[2] }, { "POST /turtle/sync", "POST /ask" });
  equal({ daemon.asks[1].turtleKey, daemon.syncs[2].serving }, { daemon.syncs[1].key, false });
  turtle.obey(steps("up*2"), 3);
  daemon.job = fixture.done("Risen.");
  turtle.run();
  contains(turtle.everything(), "up up Order done. Risen.");
  local syncs = #daemon.syncs;
  turtle.type("opencc rise");
  equal({ #daemon.syncs, #daemon.asks, #world.log, daemon.asks[2].turtleKey }, { syncs, 2, 2 });
end);

test("--act shows why a turtle is busy", function()
  local turtle, daemon = scripted.new();
  daemon.askRefusal = fixture.refusal(409, "busy", { message = "A room holds it." });
  contains(turtle.sentences("opencc --act dig"), "A room holds it.");
end);

test("Ctrl+T under --act halts the turtle, then the agent", function()
  local turtle, daemon, world = scripted.new();
  turtle.type("opencc --act go", 3);
  turtle.obey(steps("forward*50"), 2);
  turtle.terminate();
  contains(turtle.everything(), "The agent is stopped.");
  turtle.run(5);
  equal({ daemon.reports[1].status, daemon.reports[1].actions }, { "stopped", #world.log });
end);

test("--resume goes on driving for a prompt that acts, and reports the interrupted order", function()
  local turtle, daemon = scripted.new();
  turtle.type("opencc --act go", 3);
  turtle.obey(steps("forward*50"), 2);
  turtle.reboot();
  turtle.type("opencc --resume", 3);
  equal({ daemon.reports[1].status, turtle.obey(steps("up")).status, #daemon.asks }, { "interrupted", "done", 1 });
end);
