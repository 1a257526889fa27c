-- Types lines into a simulated turtle that has opencc installed and real HTTP to this machine, then prints its screen.
-- A program that calls `read` takes the next line. Exits 1 if the last command failed or did not end.
-- With TURTLE_BARE set, opencc is not installed. A file named `terminate` or `reboot` that appears in the folder
-- TURTLE_BUTTONS holds Ctrl+T or Ctrl+R.
-- TURTLE_WORLD names a JSON file with a world (see craftos/world.lua), which is rewritten after each change. Turtle
-- commands take no real time, unless TURTLE_TICK_MS gives a tick's length. Timers and `sleep` always do.

local USAGE = "usage: lua5.2 lua/tests/turtle.lua DISK_DIR 'shell line' ['shell line' ...]\n";

package.path = (arg[0]:match("^(.*)/") or ".") .. "/?.lua;" .. package.path;

local charset = require("craftos.charset");
local computer = require("craftos.computer");
local disk = require("craftos.disk");
local host = require("craftos.host");
local installation = require("installation");
local loopbackNetwork = require("craftos.loopback_network");
local worldFile = require("craftos.world_file");

if #arg < 2 then
  io.stderr:write(USAGE);
  os.exit(2);
end

local folder = arg[1];
host.makeFolder(folder);
local drive = disk.new(host.readFolder(folder), function(path, content)
  if content then
    host.writeFile(folder .. "/" .. path, content);
  else
    assert(os.remove(folder .. "/" .. path));
  end
end);

local network = loopbackNetwork.new();
-- CraftOS seeds its generator; the host's would give every turtle the same numbers.
math.randomseed(network.clock.now() * 1e6 % 2 ^ 31);
if not os.getenv("TURTLE_BARE") then
  installation.copyTo(drive);
end
local worldPath, buttons = os.getenv("TURTLE_WORLD"), os.getenv("TURTLE_BUTTONS");
local turtle = computer.boot({
  drive = drive, network = network, bootSeconds = 0,
  world = worldPath and worldFile.open(worldPath),
  tick = assert(tonumber(os.getenv("TURTLE_TICK_MS") or "0"), "TURTLE_TICK_MS must be a number") / 1000,
});

local function runUntilKeyboard()
  while turtle.on and not turtle.awaitsKeyboard() do
    turtle.run(0.01);
    for _, button in ipairs(buttons and { "terminate", "reboot" } or {}) do
      if os.remove(buttons .. "/" .. button) then
        turtle[button](0);
      end
    end
  end
end

runUntilKeyboard();
for index = 2, #arg do
  turtle.type(arg[index], 0);
  runUntilKeyboard();
end

local lines = turtle.screen.transcript();
if turtle.screen.cursorLine() ~= ">" then
  table.insert(lines, turtle.screen.cursorLine());
end
print(charset.shown(table.concat(lines, "\n")));
os.exit(turtle.succeeded and 0 or 1);
