-- The globals of an agent's program. It gets copies of the pure libraries, and asks for everything else by yielding to
-- program.lua. It has no `coroutine`, so nothing of its own can intercept such a request or see an event.

local actions = require("/apis/opencc/turtle/actions");

-- No method here changes anything, or reaches another computer.
local PERIPHERAL_METHODS = { "size", "list", "getItemDetail", "getItemLimit", "tanks" };

local sandbox = {};

---@param library table?
---@param names string? Which members, if not all.
---@return table
local function copy(library, names)
  local members = {};
  for name, member in pairs(library or {}) do
    if not names or (" " .. names .. " "):find(" " .. name .. " ", 1, true) then
      members[name] = member;
    end
  end
  return members;
end

---@param kind "turtle"|"peripheral"|"locate"|"sleep"|"print"
---@param ... any Plain values only: a table's metamethods would run outside the program.
---@return any ...
local function request(kind, ...)
  for index = 1, select("#", ...) do
    local given = type((select(index, ...)));
    if given == "table" or given == "function" then
      error("bad argument (a " .. given .. " is not accepted here)", 0);
    end
  end
  local outcome = table.pack(coroutine.yield(kind, ...));
  if not outcome[1] then
    error(outcome[2], 0);
  end
  return table.unpack(outcome, 2, outcome.n);
end

---CraftOS turns the computer off if a program catches this error and goes on.
---@param succeeded boolean
---@param ... any
---@return any ...
local function unlessTooLong(succeeded, ...)
  if not succeeded and type((...)) == "string" and (...):find("Too long without yielding", 1, true) then
    error((...), 0);
  end
  return succeeded, ...;
end

---@return table
local function turtleApi()
  local api = {};
  for name in pairs(actions.KINDS) do
    api[name] = function(...) return request("turtle", name, ...); end;
  end
  return api;
end

---@return table
local function peripheralApi()
  local api = copy(peripheral, "getNames getType hasType isPresent");

  function api.call(side, method, ...)
    for _, allowed in ipairs(PERIPHERAL_METHODS) do
      if method == allowed then
        return request("peripheral", side, method, ...);
      end
    end
    error("A program may only call these methods: " .. table.concat(PERIPHERAL_METHODS, ", "), 2);
  end

  function api.wrap(side)
    local methods = {};
    for _, method in ipairs(PERIPHERAL_METHODS) do
      methods[method] = function(...) return api.call(side, method, ...); end;
    end
    return api.isPresent(side) and methods or nil;
  end

  return api;
end

---@return table globals
function sandbox.environment()
  local globals = {
    assert = assert, error = error, ipairs = ipairs, next = next, pairs = pairs, select = select,
    setmetatable = setmetatable, tonumber = tonumber, tostring = tostring, type = type, unpack = table.unpack,
    bit32 = copy(bit32), math = copy(math), string = copy(string), table = copy(table),
    os = copy(os, "clock day epoch time getComputerID getComputerLabel"),
    textutils = copy(textutils, "serialise serialize serialiseJSON serializeJSON"),
    gps = { locate = function() return request("locate"); end },
    peripheral = peripheralApi(), turtle = turtleApi(),
  };

  function globals.pcall(...)
    return unlessTooLong(pcall(...));
  end

  function globals.xpcall(action, handler, ...)
    local outcome = table.pack(globals.pcall(action, ...));
    if outcome[1] then
      return table.unpack(outcome, 1, outcome.n);
    end
    return false, (handler(outcome[2]));
  end

  function globals.sleep(seconds)
    request("sleep", seconds);
  end

  function globals.write(value)
    request("print", tostring(value));
  end

  function globals.print(...)
    local values = table.pack(...);
    for index = 1, values.n do
      values[index] = tostring(values[index]);
    end
    request("print", table.concat(values, " ") .. "\n");
  end

  globals._G, globals.printError, globals.os.sleep = globals, globals.print, globals.sleep;
  return globals;
end

return sandbox;
