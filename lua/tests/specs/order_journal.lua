-- No action is done twice, and the report is true, wherever the turtle dies and however its disk fails.

local check = require("check");
local scripted = require("scripted_daemon");
local test, equal, contains = check.test, check.equal, check.contains;
local serving, steps = scripted.serving, scripted.steps;

local PLAN = { "dig", "forward", "turnRight", "dig", "forward", "digDown", "down" };

local function vein()
  local ore = "minecraft:coal_ore";
  return { ["0,64,-1"] = ore, ["1,64,-1"] = ore, ["1,63,-1"] = ore };
end

local function checkTruth(daemon, world)
  local report, state = daemon.reports[1], daemon.state;
  equal(world.log, { table.unpack(PLAN, 1, #world.log) });
  assert(report.status == "interrupted" or (report.status == "done" and #world.log == #PLAN), report.status);
  assert(#world.log == report.actions or (report.unknown and #world.log == report.actions + 1), "miscounted");
  equal(report.unknown, report.unknown and PLAN[report.actions + 1]);
  if report.step then
    equal(report.step - 1 + report.times, report.actions);
  end
  if not state.uncertain then
    local offset, real = state.origin == "gps" and 0 or 64, world.turtle;
    equal(state.position, { x = real.x, y = real.y - offset, z = real.z });
    assert(state.facing == real.facing or (state.facing == "unknown" and state.origin == "gps"), "wrong facing");
  end
end

for _, case in ipairs({
  { name = "steps", restart = "reboot" },
  { name = "steps with GPS", restart = "reload", gps = true, right = "computercraft:wireless_modem_normal" },
  { name = "a program with unlimited fuel", restart = "reboot", program = true, fuel = "unlimited" },
  { name = "a program", restart = "reload", program = true },
}) do
  test(("%s: the report is true after a %s at every yield"):format(case.name, case.restart), function()
    local yield, unknowns, died = 0, 0, true;
    while died do
      yield, case.blocks = yield + 1, vein();
      local turtle, daemon, world = serving(case);
      turtle.dieAtYield(yield);
      turtle.obey(case.program and { program = "turtle." .. table.concat(PLAN, "() turtle.") .. "()" }
        or steps(table.concat(PLAN, " ")), 10);
      died = not turtle.on;
      turtle.dieAtYield(math.huge);
      turtle[case.restart](15);
      checkTruth(daemon, world);
      unknowns = unknowns + (daemon.reports[1].unknown and 1 or 0);
    end
    assert(yield > #PLAN and unknowns > 0, "the turtle never died in an action");
  end);
end

test("on a full disk nothing is done without its note, and work goes on once there is room", function()
  local turtle, daemon, world = serving();
  turtle.obey(steps("up"));
  turtle.fillDisk();
  local report = turtle.obey(steps(("inspect "):rep(30) .. "up"));
  contains(report.reason, "disk is full");
  contains(turtle.obey({ program = "turtle.up()" }).reason, "disk is full");
  equal({ report.status, world.log }, { "failed", { "up" } });
  turtle.drive.delete("filler");
  turtle.reboot(3);
  equal({ turtle.obey(steps("down")).status, world.log }, { "done", { "up", "down" } });
  equal(daemon.syncs[#daemon.syncs].key, daemon.syncs[1].key);
end);

test("a journal file that was emptied on opening leaves the previous note", function()
  for file = 0, 1 do
    local turtle, daemon, world = serving();
    turtle.obey(steps("up"));
    turtle.drive.write((".opencc/journal-%d.json"):format(file), "");
    turtle.reboot(10);
    equal({ daemon.syncs[#daemon.syncs].last, daemon.reports[1].status, world.log }, { 1, "done", { "up" } });
  end
end);

test("a turtle with no room for a journal says so, and takes no order", function()
  local turtle = scripted.new();
  turtle.fillDisk();
  contains(turtle.sentences("opencc --serve"), "cannot note its orders");
  equal(#turtle.requests, 0);
end);

test("accents in a report outlive reboots", function()
  local turtle, daemon = serving();
  turtle.obey({ program = 'print("\\233t\\233")' });
  turtle.reboot(3);
  turtle.reboot(3);
  equal(daemon.reports[1].output, "été\n");
end);
