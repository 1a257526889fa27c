-- A turtle without the game: the parts in this folder, put together and driven from its keyboard.

local charset = require("craftos.charset");
local console = require("craftos.console");
local events = require("craftos.events");
local fs = require("craftos.fs");
local http = require("craftos.http");
local json = require("craftos.json");
local screens = require("craftos.screen");
local settings = require("craftos.settings");
local shells = require("craftos.shell");
local tasks = require("craftos.tasks");

-- What Lua 5.2 and CraftOS have in common. The host's `io` and `os` stay out of reach.
local STANDARD_GLOBALS = "assert bit32 coroutine error getmetatable ipairs math next pairs pcall rawequal rawget "
  .. "rawlen rawset select setmetatable string table tonumber tostring type xpcall";

local function standardGlobals()
  local globals = {};
  for name in STANDARD_GLOBALS:gmatch("%S+") do
    globals[name] = _G[name];
  end
  globals._G = globals;
  globals.colours = { white = 1, orange = 2, yellow = 16, lime = 32, lightGrey = 256, cyan = 512, red = 16384 };
  local helpPath = "/rom/help";
  globals.help = { path = function() return helpPath; end, setPath = function(path) helpPath = path; end };
  globals.textutils = {
    serialise = settings.serialise, serialize = settings.serialise,
    serialiseJSON = json.serialise, serializeJSON = json.serialise,
    unserialiseJSON = json.unserialise, unserializeJSON = json.unserialise,
    empty_json_array = json.EMPTY_ARRAY, json_null = json.NULL,
  };
  return globals;
end

-- Options: `drive`, `network`, and optionally `id`, `advanced` and `httpDisabled`.
-- The result has `screen`, `globals`, and `succeeded`: the last line's `shell.run`, nil while it runs.
local function boot(options)
  local computer = { drive = options.drive, network = options.network };
  local loop, keyboard, deliver, dropExchanges;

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

  local function drainQueue()
    for event in loop.pop do
      keyboard.awaited = false;
      deliver(table.unpack(event, 1, event.n));
    end
  end

  -- Runs until the keyboard is awaited or, if `seconds` is given, for exactly that long.
  function computer.run(seconds)
    local limit = loop.now() + (seconds or math.huge);
    repeat
      drainQueue();
    until (keyboard.awaited and not seconds) or not loop.advance(limit);
    assert(seconds or keyboard.awaited, "the computer waits for an event that will never come");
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

  -- Holds Ctrl+T.
  function computer.terminate()
    loop.push("terminate");
    computer.run();
  end

  local function powerOn()
    local globals = standardGlobals();
    loop, keyboard = events.new(computer.network.clock), {};
    computer.globals, computer.screen, computer.succeeded = globals, screens.new(options.advanced), nil;
    tasks.install(globals, loop, options.id or 0);
    console.install(globals, computer.screen, keyboard);
    globals.fs = fs.new(computer.drive);
    globals.settings = settings.boot(computer.drive);
    globals.http, dropExchanges = http.new(computer.network, loop, globals.os.pullEvent);
    if options.httpDisabled then
      globals.http = nil;
    end
    deliver = tasks.spawn(runShell);
    deliver();
    computer.run();
  end

  function computer.reboot()
    dropExchanges();
    powerOn();
  end

  powerOn();
  return computer;
end

return { boot = boot };
