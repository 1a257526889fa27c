-- The numbers are those of the seven properties that a world double must have. The client uses HTTP long polls and no
-- WebSocket, so of the seventh only the disk applies.

local check = require("check");
local computer = require("craftos.computer");
local disk = require("craftos.disk");
local host = require("craftos.host");
local json = require("craftos.json");
local loopbackNetwork = require("craftos.loopback_network");
local scriptedNetwork = require("craftos.scripted_network");
local socket = require("socket");
local worlds = require("craftos.world");
local test, equal, contains = check.test, check.equal, check.contains;

local folder = ...;
local PICKAXE, TABLE = "minecraft:diamond_pickaxe", "minecraft:crafting_table";
local MODEM = "computercraft:wireless_modem_normal";
local FRONT, ABOVE, BELOW = "0,64,-1", "0,65,0", "0,63,0";

local function stack(slot, name, count)
  return { slot = slot, name = "minecraft:" .. name, count = count };
end

-- Returns a function that runs source as a program and gives its results in a list, the world, and the computer.
local function start(spec, network)
  local world = worlds.new(spec);
  local machine = computer.boot({ drive = disk.new({}), network = network or scriptedNetwork.new(), world = world });
  return function(source, seconds)
    machine.globals.results = nil;
    machine.drive.write("p", "_G.results = { (function() " .. source .. " end)() }");
    machine.type("p", seconds);
    return machine.globals.results;
  end, world, machine;
end

local function reasonOf(call, spec)
  return start(spec)("return turtle." .. call)[2];
end

test("world 1: a move's failures come in the game's order", function()
  local box = { { from = { 0, 64, -1 }, to = { 0, 64, -1 } } };
  local spec = { protected = box, unloaded = box, border = 0, blocks = { [FRONT] = "minecraft:stone" } };
  for _, case in ipairs({
    { "protected", "Cannot enter protected area" }, { "unloaded", "Cannot leave loaded world" },
    { "border", "Cannot pass the world border" }, { "blocks", "Movement obstructed" }, { "none", "Out of fuel" },
  }) do
    equal(reasonOf("forward()", spec), case[2]);
    spec[case[1]] = nil;
  end
end);

test("world 1: bad arguments throw, failures are returned, and a query fails with a nil reason", function()
  local run, world = start({});
  for call, message in pairs({
    ["select, 17"] = "Slot number 17 out of range", ["drop, 65"] = "Item count 65 out of range",
    ["refuel, -1"] = "Refuel count -1 out of range", ["dig, 'top'"] = "bad argument #1 (unknown option top)",
    ["transferTo"] = "bad argument #1 (number expected, got nil)",
  }) do
    equal(run("return pcall(turtle." .. call .. ")"), { false, message });
  end
  for call, reason in pairs({
    dig = "No tool to dig with", attack = "No tool to attack with", place = "No items to place",
    drop = "No items to drop", suck = "No items to take", refuel = "No items to combust",
    inspect = "No block to inspect",
  }) do
    equal(run("return turtle." .. call .. "()"), { false, reason });
  end
  equal(run("return table.pack(turtle.detect()), table.pack(turtle.select(1))"), { { false, n = 2 }, { true, n = 1 } });
  equal(world.log, {});
end);

test("world 2: a command takes a tick, and a success makes the next one wait for 8", function()
  equal(start({ turtle = { fuel = 1 } })([[
    local ticks, began = {}, os.clock();
    for index, name in ipairs({ "getFuelLevel", "forward", "forward", "detect", "turnLeft", "turnLeft" }) do
      turtle[name]();
      ticks[index] = math.floor((os.clock() - began) * 20 + 0.5);
    end
    return table.unpack(ticks);
  ]]), { 0, 1, 9, 10, 11, 19 });
end);

test("world 2: a command outlives its caller, and the next one waits for its own response", function()
  local run, world, machine = start({ turtle = { fuel = 9 } });
  equal(run("parallel.waitForAny(turtle.forward, function() end); return turtle.detect()"), { false });
  equal(world.turtle.z, -1);
  run("turtle.turnLeft(); turtle.up()", 0.2);
  machine.terminate();
  equal({ machine.succeeded, world.turtle.y }, { false, 64 });
  machine.run(1);
  equal(world.log, { "forward", "turnLeft", "up" });
end);

test("world 2: a call loses other events, 17 commands may wait, and a full event queue drops the response", function()
  local run, _, machine = start({});
  equal(run("os.queueEvent('a'); turtle.detect(); os.queueEvent('b'); return os.pullEvent()"), { "b" });
  equal(run("for _ = 1, 17 do coroutine.wrap(turtle.detect)(); end return turtle.detect()"),
    { false, "Too many ongoing turtle commands" });
  machine.run(1);
  equal(run([[
    parallel.waitForAny(turtle.turnLeft, function()
      for _ = 1, 256 do os.queueEvent("noise"); end
      while true do os.queueEvent("noise"); os.queueEvent("noise"); os.pullEvent(); end
    end);
  ]], 0.2), nil);
  equal({ machine.world.log, machine.awaitsKeyboard() }, { { "turnLeft" }, false });
end);

test("world 3: liquids and plants can be entered, and bedrock cannot be dug", function()
  for block, expected in pairs({
    air = { false, false, true, "Nothing to dig here" }, water = { false, true, true, "Nothing to dig here" },
    short_grass = { true, true, true }, bedrock = { true, true, false, "Cannot break unbreakable block" },
  }) do
    local spec = { turtle = { fuel = 1, left = PICKAXE }, blocks = { [FRONT] = "minecraft:" .. block } };
    local seen = start(spec)("return turtle.detect(), turtle.inspect(), (turtle.forward())");
    seen[4] = reasonOf("dig()", spec);
    equal(seen, expected);
  end
end);

test("world 3: gravel falls back after a dig", function()
  local run, world = start({ turtle = { fuel = 1, left = PICKAXE }, blocks = {
    ["0,63,-1"] = "minecraft:stone", [FRONT] = "minecraft:coal_ore", ["0,65,-1"] = "minecraft:gravel",
  } });
  equal(run("turtle.dig(); return turtle.forward()"), { false, "Movement obstructed" });
  equal(run("turtle.dig(); return turtle.forward()"), { true });
  equal(world.turtle.inventory, { stack(1, "coal", 1), stack(2, "gravel", 1) });
end);

test("world 3: entities, protection and height limits are in the way", function()
  local run, world = start({
    turtle = { fuel = 1, right = "minecraft:diamond_sword" }, blocks = { [BELOW] = "minecraft:stone" },
    entities = { [FRONT] = { name = "minecraft:cow", drop = "minecraft:beef" } },
  });
  equal(run("return turtle.forward()"), { false, "Movement obstructed" });
  equal(run("return turtle.attack(), turtle.attack()"), { true, false, "Nothing to attack here" });
  equal(run("return turtle.digDown()"), { false, "Cannot break block with this tool" });
  equal(world.turtle.inventory, { stack(1, "beef", 1) });
  local spec = {
    turtle = { left = PICKAXE, inventory = { stack(1, "dirt", 1) } }, blocks = { [BELOW] = "minecraft:stone" },
    protected = { { from = { -9, 0, -9 }, to = { 9, 99, 9 } } },
  };
  equal(reasonOf("digDown()", spec), "Cannot break protected block");
  equal(reasonOf("place()", spec), "Cannot place in protected area");
  equal(reasonOf("up()", { turtle = { y = 319 } }), "Too high to move");
  equal(reasonOf("down()", { turtle = { y = -64 } }), "Too low to move");
end);

test("world 4: items fill slots from the selected one, wrap round, and stack to 1, 16 or 64", function()
  local run, world = start({ turtle = { selected = 16 }, blocks = { [FRONT] = "minecraft:chest" }, chests = {
    [FRONT] = { stack(1, "egg", 16), stack(2, "egg", 4), stack(3, "lava_bucket", 1), stack(4, "dirt", 60) },
  } });
  equal(run("while turtle.suck() do end return turtle.getItemSpace(1), turtle.getItemSpace(2), turtle.getItemSpace(3)"),
    { 12, 0, 4 });
  equal(run("return turtle.transferTo(1), turtle.transferTo(1)"), { true, false, "No space for items" });
  equal(world.turtle.inventory,
    { stack(1, "egg", 16), stack(2, "lava_bucket", 1), stack(3, "dirt", 60), stack(16, "egg", 4) });
  equal(run("turtle.drop(3); return peripheral.call('front', 'list')"), { { { name = "minecraft:egg", count = 3 } } });
end);

test("world 4: loot that does not fit, and a drop with no chest, fall on the ground and succeed", function()
  local full = {};
  for slot = 1, 16 do
    full[slot] = stack(slot, "dirt", 64);
  end
  local run, world = start({ turtle = { left = PICKAXE, inventory = full }, blocks = { [FRONT] = "minecraft:stone" } });
  equal(run("return turtle.dig(), turtle.dropUp(5), turtle.suckUp(2)"), { true, true, true });
  equal(world.ground, {
    ["0,64,0"] = { { name = "minecraft:cobblestone", count = 1 } },
    [ABOVE] = { { name = "minecraft:dirt", count = 3 } },
  });
end);

test("world 4: placing uses up the item, and buckets fill and pour", function()
  local run, world = start({
    turtle = { inventory = { stack(1, "bucket", 1), stack(2, "dirt", 2) } }, blocks = { [BELOW] = "minecraft:water" },
  });
  equal(run("return turtle.placeDown(), turtle.place(), turtle.select(2), turtle.placeUp(), turtle.placeUp()"),
    { true, true, true, true, false, "Cannot place block here" });
  equal(world.blocks, { [FRONT] = "minecraft:water", [ABOVE] = "minecraft:dirt" });
  equal(world.turtle.inventory, { stack(1, "bucket", 1), stack(2, "dirt", 1) });
end);

test("world 4: craft needs a table on one of two sides, and a recipe alone in the grid", function()
  local run, world = start({ turtle = { left = PICKAXE, right = MODEM, inventory = {
    stack(1, "crafting_table", 1), stack(12, "coal", 3), stack(16, "stick", 2),
  } } });
  equal(run("return turtle.craft == nil, turtle.equipLeft(), turtle.craft()"),
    { true, true, false, "No matching recipes" });
  equal({ world.turtle.left, world.turtle.inventory[1].name }, { TABLE, PICKAXE });
  equal(run("turtle.drop(); return turtle.craft(0), turtle.craft(), turtle.equipRight()"),
    { true, true, false, "Not a valid upgrade" });
  equal(world.turtle.inventory, { stack(1, "torch", 8), stack(12, "coal", 1) });
  equal(run("turtle.select(2); turtle.equipLeft(); return turtle.craft == nil, peripheral.getNames()"),
    { true, { "right" } });
end);

test("world 5: fuel stops at the limit, and may be unlimited", function()
  local run, world = start({ turtle = { fuel = 19900, inventory = { stack(1, "coal", 5) } } });
  equal(run("return turtle.refuel(), turtle.refuel(), turtle.getFuelLevel(), turtle.getItemCount()"),
    { true, true, 20000, 3 });
  equal(world.log, { "refuel" });
  equal(reasonOf("refuel()", { turtle = { inventory = { stack(1, "dirt", 1) } } }), "Items not combustible");
  equal(start({ turtle = { fuel = "unlimited" } })("return turtle.up(), turtle.getFuelLevel(), turtle.getFuelLimit()"),
    { true, "unlimited", "unlimited" });
end);

test("world 5: GPS needs hosts in range and a modem", function()
  local hosts = { x = 0, y = 64, z = 64 };
  local run = start({ turtle = { fuel = 1, left = MODEM }, gps = hosts });
  equal(run("return gps.locate()"), { 0, 64, 0 });
  equal(run("turtle.forward(); return gps.locate(), os.clock() > 2"), { nil, true });
  equal(start({ gps = hosts })("return gps.locate()"), {});
  equal(start({ turtle = { left = MODEM } })("return gps.locate()"), {});
end);

test("world 6: death at a yield keeps files and world only, and a waiting move outlives just a reboot", function()
  for revive, moves in pairs({ reboot = 2, reload = 1 }) do
    local run, world, machine = start({ turtle = { fuel = 9 } });
    machine.drive.write("startup/count.lua", "_G.counted = fs.open('count', 'r').readAll()");
    run("for n = 1, 5 do turtle.forward(); local file = fs.open('count', 'w'); file.write(n); file.close(); end", 0);
    machine.globals.leftOver = true;
    machine.dieAtYield(1);
    machine.run();
    equal({ machine.on, #world.log }, { false, 1 });
    machine[revive](5);
    equal({ machine.globals.counted, #world.log, machine.globals.leftOver }, { "1", moves });
  end
end);

test("world 6: 7 s without yielding throws, and carrying on turns the computer off", function()
  local run, _, machine = start({});
  equal(run("return pcall(coroutine.wrap(function() while true do end end))"), { false, "Too long without yielding" });
  run("while true do pcall(parallel.waitForAll, function() while true do pcall(function() while true do end end); end "
    .. "end); end");
  equal(machine.on, false);
  machine.reboot();
  equal(run("return turtle.turnLeft()"), { true });
end);

test("world 7: opening a file for writing empties it, and a file costs at least 500 bytes", function()
  equal(start({})([[
    local free, file = fs.getFreeSpace("/"), fs.open("a", "w");
    file.writeLine("one"); file.close();
    fs.open("a", "a").write("two");
    file = fs.open("a", "r");
    local first, rest = file.readLine(), file.readAll();
    fs.open("a", "w");
    return first, rest, fs.getSize("a"), free - fs.getFreeSpace("/");
  ]]), { "one", "two", 0, 500 });
end);

test("world: pagedPrint takes a key for each row past the free ones", function()
  local run, _, machine = start({});
  equal(run("return textutils.pagedPrint(('row\\n'):rep(13) .. 'last', 2)"), nil);
  equal({ machine.screen.row(12), machine.screen.row(13) }, { "last", "Press any key to continue" });
  machine.type("");
  equal(machine.globals.results, { 14 });
end);

test("world: a 17th request waits until one of the 16 open ones ends", function()
  local run, _, machine = start({});
  for number = 1, 18 do
    machine.network.expect({ after = number });
  end
  run("for number = 1, 18 do http.request('http://proxy.example/' .. number); end");
  equal(#machine.network.requests, 16);
  machine.run(1.5);
  equal(#machine.network.requests, 17);
end);

test("world: real requests stay open side by side while commands and timers go on", function()
  local server = assert(socket.bind("127.0.0.1", 0));
  server:settimeout(2);
  local url = "http://127.0.0.1:" .. select(2, server:getsockname());
  local run, world, machine = start({}, loopbackNetwork.new());
  run(([[
    parallel.waitForAll(function() _G.slow = http.get("%s/slow").readAll(); end,
      function() _G.quick = http.get("%s/quick").readAll(); end, function() sleep(0.01); turtle.turnLeft(); end);
  ]]):format(url, url), 0);
  local slow, quick = assert(server:accept()), assert(server:accept());
  quick:send("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\nq");
  local deadline = socket.gettime() + 5;
  repeat
    machine.run(0.01);
  until (machine.globals.quick and world.log[1]) or socket.gettime() > deadline;
  equal({ machine.globals.quick, world.log, machine.globals.slow }, { "q", { "turnLeft" } });
  slow:send("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\ns");
  machine.run();
  equal(machine.globals.slow, "s");
  for _, connection in ipairs({ slow, quick, server }) do
    connection:close();
  end
end);

test("world: turtle.lua keeps the world in a file, and its buttons work in mid-command and during startup", function()
  local root = os.tmpname();
  os.remove(root);
  host.writeFile(root .. "/world.json", '{"turtle":{"fuel":100,"inventory":[]},"blocks":{},"log":[]}');
  host.writeFile(root .. "/disk/spin", "fs.open('began', 'w'); turtle.up(); while true do turtle.turnLeft(); end");
  host.writeFile(root .. "/disk/startup.lua",
    "if fs.exists('began') then turtle.forward(); while true do turtle.turnRight(); end end");
  local function world()
    local file = assert(io.open(root .. "/world.json"));
    local content = json.unserialise(file:read("*a"));
    file:close();
    return content;
  end
  local process = io.popen(("TURTLE_BARE=1 TURTLE_BUTTONS=%s TURTLE_WORLD=%s/world.json timeout 20 lua5.2 %s %s spin")
    :format(host.quote(root), host.quote(root), host.quote(folder .. "/turtle.lua"), host.quote(root .. "/disk")));
  for _, step in ipairs({ { "turnLeft", "reboot" }, { "turnRight", "terminate" } }) do
    local deadline = socket.gettime() + 10;
    while not table.concat(world().log):find(step[1]) and socket.gettime() < deadline do
      socket.sleep(0.01);
    end
    host.writeFile(root .. "/" .. step[2], "");
  end
  local screen, turtle = process:read("*a"), world().turtle;
  process:close();
  os.execute("rm -r -- " .. host.quote(root));
  contains(screen, "Terminated");
  equal({ turtle.y, turtle.fuel, turtle.inventory == json.EMPTY_ARRAY }, { 65, 98, true });
end);
