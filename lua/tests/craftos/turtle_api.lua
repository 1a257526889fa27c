-- The `turtle` API: it checks arguments, queues a command and waits for its response.

local blockCommands = require("craftos.block_commands");
local itemCommands = require("craftos.item_commands");
local items = require("craftos.items");

local SIDES = { [""] = "front", Up = "top", Down = "bottom" };
local MOVES = { forward = "front", back = "back", up = "top", down = "bottom" };

local function typed(value, position, kind)
  if type(value) ~= kind then
    error(("bad argument #%d (%s expected, got %s)"):format(position, kind, type(value)), 0);
  end
  return value;
end

local function ranged(what, lowest, highest)
  return function(value, position)
    local number = math.modf(typed(value, position, "number"));
    if number ~= number or number < lowest or number > highest then
      error(("%s %s out of range"):format(what, number), 0);
    end
    return number;
  end;
end

local function optional(check)
  return function(value, position)
    if value == nil then
      return nil;
    end
    return check(value, position);
  end;
end

local slotNumber = ranged("Slot number", 1, 16);
local itemCount = optional(ranged("Item count", 0, 64));
local text = optional(function(value, position) return typed(value, position, "string"); end);
local flag = optional(function(value, position) return typed(value, position, "boolean"); end);
local hand = optional(function(value, position)
  local side = typed(value, position, "string"):lower();
  if side ~= "left" and side ~= "right" then
    error(("bad argument #%d (unknown option %s)"):format(position, value), 0);
  end
  return side;
end);

local function new(world, queue, pullEvent)
  local turtle = {};

  local function perform(name, animated, run)
    local id = queue.add({ name = name, animated = animated, run = run });
    if not id then
      return false, "Too many ongoing turtle commands";
    end
    while true do
      local event = table.pack(pullEvent("turtle_response"));
      if event[2] == id then
        return table.unpack(event, 3, event.n);
      end
    end
  end

  -- The command gets the world, `side` if there is one, then the arguments as `checks` return them.
  local function call(name, animated, command, side, checks)
    return function(...)
      local arguments, count = { world, side }, side and 2 or 1;
      for position, check in ipairs(checks or {}) do
        count = count + 1;
        arguments[count] = check((select(position, ...)), position);
      end
      return perform(name, animated, function() return command(table.unpack(arguments, 1, count)); end);
    end;
  end

  local function define(name, ...)
    turtle[name] = call(name, ...);
  end

  local craft = call("craft", true, itemCommands.craft, nil, { optional(ranged("Crafting count", 0, 64)) });
  local function offerCraft()
    local upgrades = items.PERIPHERAL;
    local equipped = upgrades[world.turtle.left] == "workbench" or upgrades[world.turtle.right] == "workbench";
    turtle.craft = equipped and craft or nil;
  end

  local function equip(_, side)
    local done, reason = itemCommands.equip(world, side);
    offerCraft();
    return done, reason;
  end

  for name, side in pairs(MOVES) do
    define(name, true, blockCommands.move, side);
  end
  for suffix, side in pairs({ Left = "left", Right = "right" }) do
    define("turn" .. suffix, true, blockCommands.turn, side);
    define("equip" .. suffix, true, equip, side);
  end
  for suffix, side in pairs(SIDES) do
    for name, check in pairs({ dig = hand, attack = hand, place = text, drop = itemCount, suck = itemCount }) do
      define(name .. suffix, true, blockCommands[name], side, { check });
    end
    for _, name in ipairs({ "detect", "compare", "inspect" }) do
      define(name .. suffix, false, blockCommands[name], side);
    end
  end
  define("select", false, itemCommands.select, nil, { slotNumber });
  define("compareTo", false, itemCommands.compareTo, nil, { slotNumber });
  define("transferTo", true, itemCommands.transferTo, nil, { slotNumber, itemCount });
  define("refuel", true, itemCommands.refuel, nil, { optional(ranged("Refuel count", 0, math.huge)) });
  offerCraft();

  local function stackIn(slot)
    return world.slots().get(optional(slotNumber)(slot, 1) or world.turtle.selected);
  end

  function turtle.getSelectedSlot() return world.turtle.selected; end
  function turtle.getFuelLevel() return world.turtle.fuel; end
  function turtle.getFuelLimit() return itemCommands.fuelLimit(world); end

  function turtle.getItemCount(slot)
    local stack = stackIn(slot);
    return stack and stack.count or 0;
  end

  function turtle.getItemSpace(slot)
    local stack = stackIn(slot);
    return stack and items.stackSize(stack.name) - stack.count or 64;
  end

  function turtle.getItemDetail(slot, detailed)
    local stack = stackIn(slot);
    if flag(detailed, 2) then
      perform("getItemDetail", false, function() return true; end);
      stack = stackIn(slot);
    end
    return stack and items.detail(stack, detailed);
  end

  turtle.native = {};
  for name, member in pairs(turtle) do
    turtle.native[name] = name ~= "native" and name ~= "craft" and member or nil;
  end
  return turtle, craft;
end

return { new = new };
