-- A turtle without the game: the parts in this folder, put together and driven from its keyboard.

local charset = require("craftos.charset");
local commandQueue = require("craftos.command_queue");
local console = require("craftos.console");
local events = require("craftos.events");
local fs = require("craftos.fs");
local http = require("craftos.http");
local json = require("craftos.json");
local peripherals = require("craftos.peripherals");
local screens = require("craftos.screen");
local settings = require("craftos.settings");
local shells = require("craftos.shell");
local tasks = require("craftos.tasks");
local turtleApi = require("craftos.turtle_api");
local watchdogs = require("craftos.watchdog");

-- What Lua 5.2 and CraftOS have in common. The host's `io` and `os` stay out of reach.
local STANDARD_GLOBALS = "assert bit32 error getmetatable ipairs math next pairs pcall rawequal rawget "
  .. "rawlen rawset select setmetatable string table tonumber tostring type xpcall _VERSION";
local COLOURS = "white orange magenta lightBlue yellow lime pink grey lightGrey cyan purple blue brown green red black";
local TICK = 0.05;
-- A program that feeds itself events must not stop the clock: this many take a millisecond.
local EVENTS_AT_A_TIME = 256;

local function standardGlobals()
  local globals = {};
  for name in STANDARD_GLOBALS:gmatch("%S+") do
    globals[name] = _G[name];
  end
  globals._G = globals;
  globals.unpack = table.unpack;
  globals.load = function(source, name, mode, environment) return load(source, name, mode, environment or globals); end;
  globals.colours, globals.colors = {}, {};
  local value = 1;
  for name in COLOURS:gmatch("%S+") do
    globals.colours[name], globals.colors[name:gsub("rey$", "ray")] = value, value;
    value = value * 2;
  end
  local helpPath = "/rom/help";
  globals.help = { path = function() return helpPath; end, setPath = function(path) helpPath = path; end };
  globals.textutils = {
    serialise = settings.serialise, serialize = settings.serialise,
    unserialise = settings.unserialise, unserialize = settings.unserialise,
    serialiseJSON = json.serialise, serializeJSON = json.serialise,
    unserialiseJSON = json.unserialise, unserializeJSON = json.unserialise,
    empty_json_array = json.EMPTY_ARRAY, json_null = json.NULL,
  };
  return globals;
end

local function installTurtle(globals, loop, world, commands)
  local function waitATick()
    globals.sleep(commands.tick);
  end
  local craft;
  commands.attach(loop);
  globals.turtle, craft = turtleApi.new(world, commands, globals.os.pullEvent);
  globals.peripheral = peripherals.new(world, waitATick, craft);
  globals.gps = peripherals.gps(world, waitATick, function(seconds) globals.sleep(seconds * commands.tick / TICK); end);
end

-- Options: `drive`, `network`, and optionally `id`, `label`, `advanced`, `httpDisabled`, `world`, `tick` (its length
-- in seconds, for the world's commands) and `bootSeconds` (how long to run at first, as for `run`).
-- The result has `screen`, `globals`, `on`, `yields` (since it was made), and `succeeded`: the last line's
-- `shell.run`, nil while it runs.
local function boot(options)
  local computer = { drive = options.drive, network = options.network, world = options.world, yields = 0 };
  local identity = { id = options.id or 0, label = options.label };
  local commands = options.world and commandQueue.new(options.world, options.tick or TICK);
  local loop, keyboard, watchdog, resumeShell, dropExchanges, fatalYield;

  local function runShell()
    local globals = computer.globals;
    local shell = shells.new(globals, computer.drive);
    if shell.resolveProgram("/startup") then
      shell.run("/startup");
    end
    for _, path in ipairs(computer.drive.filesIn("startup")) do
      shell.run("/" .. path);
    end
    while true do
      globals.write("> ");
      local line = globals.read();
      computer.succeeded = nil;
      computer.succeeded = shell.run(line);
    end
  end

  local function powerOff()
    computer.on, keyboard.awaited = false, false;
    dropExchanges();
  end

  local function deliver(...)
    keyboard.awaited = false;
    watchdog.reset();
    local ok, problem = pcall(resumeShell, ...);
    if not ok and not watchdog.expired then
      error(problem, 0);
    end
    computer.yields = computer.yields + 1;
    if watchdog.expired or computer.yields == fatalYield then
      powerOff();
    end
  end

  local function drainQueue()
    for _ = 1, EVENTS_AT_A_TIME do
      local event = computer.on and loop.pop();
      if not event then
        return;
      end
      deliver(table.unpack(event, 1, event.n));
    end
  end

  -- Runs until the keyboard is awaited or, if `seconds` is given, for exactly that long. Stops if the computer dies.
  function computer.run(seconds)
    local limit = loop.now() + (seconds or math.huge);
    while true do
      drainQueue();
      if not computer.on or (keyboard.awaited and not seconds and loop.isIdle()) then
        return;
      elseif not loop.isIdle() then
        if not loop.advance(math.min(limit, loop.now() + 0.001)) and loop.now() >= limit then
          return;
        end
      elseif not loop.advance(limit) then
        assert(seconds, "the computer waits for an event that will never come");
        return drainQueue();
      end
    end
  end

  -- The computer goes off, with no event and no clean-up, at its `count`th yield from now. Each event that it is given
  -- ends in one, a typed character too. `reboot` or `reload` brings it back.
  function computer.dieAtYield(count)
    fatalYield = computer.yields + count;
  end

  -- Types UTF-8 text and presses Enter, then runs as `run` does.
  function computer.type(line, seconds)
    for character in charset.typed(line):gmatch(".") do
      loop.push("char", character);
      drainQueue();
    end
    loop.push("key", console.ENTER);
    computer.run(seconds);
  end

  function computer.awaitsKeyboard()
    return keyboard.awaited;
  end

  -- Holds Ctrl+T, then runs as `run` does.
  function computer.terminate(seconds)
    loop.push("terminate");
    computer.run(seconds);
  end

  local function powerOn(seconds)
    local globals = standardGlobals();
    loop, keyboard, watchdog = events.new(computer.network.clock), {}, watchdogs.new();
    computer.globals, computer.screen, computer.succeeded = globals, screens.new(options.advanced), nil;
    globals.coroutine = watchdog.coroutine;
    tasks.install(globals, loop, identity);
    console.install(globals, computer.screen, keyboard);
    if commands then
      installTurtle(globals, loop, options.world, commands);
    end
    globals.fs = fs.new(computer.drive);
    globals.settings = settings.boot(computer.drive);
    globals.http, dropExchanges = http.new(computer.network, loop, globals.os.pullEvent);
    if options.httpDisabled then
      globals.http = nil;
    end
    computer.on, resumeShell = true, tasks.spawn(watchdog.coroutine, runShell);
    deliver();
    computer.run(seconds);
  end

  -- Holds Ctrl+R, then runs as `run` does. A turtle command that was waiting still happens.
  function computer.reboot(seconds)
    powerOff();
    powerOn(seconds);
  end

  -- The chunk unloads and loads again: a reboot in which the waiting turtle commands are lost too.
  function computer.reload(seconds)
    if commands then
      commands.clear();
    end
    computer.reboot(seconds);
  end

  powerOn(options.bootSeconds);
  return computer;
end

return { boot = boot };
