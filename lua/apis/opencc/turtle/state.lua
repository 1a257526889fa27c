-- What the turtle tells the proxy about itself.

local position = require("/apis/opencc/turtle/position");

---@class opencc.TurtleState
---@field position opencc.Point
---@field facing "north"|"east"|"south"|"west"|"unknown"
---@field origin "gps"|"start"
---@field uncertain true?
---@field fuel integer|"unlimited"
---@field selected integer
---@field inventory { slot: integer, name: string, count: integer }[]
---@field blocks { front: string, up: string, down: string }
---@field peripherals { side: string, type: string }[]
---@field limits { range: integer, fuelReserve: integer, actionsLeft: integer }

local SLOTS = 16;
local SIDES = { "left", "right", "front", "back", "top", "bottom" };

local state = {};

---@param inspect function
---@return string
local function blockName(inspect)
  local found, block = inspect();
  return found and block.name or "minecraft:air";
end

---Updates the part that costs no time to learn. Never yields.
---@param known opencc.TurtleState
---@param notes opencc.Journal
---@param limits opencc.Limits
function state.track(known, notes, limits)
  local pose = assert(notes.pose);
  known.position, known.facing, known.uncertain = pose.at, position.facing(pose), pose.uncertain;
  known.origin, known.fuel = pose.gps and "gps" or "start", turtle.getFuelLevel();
  known.limits = {
    range = limits.range, fuelReserve = limits.fuelReserve,
    actionsLeft = math.max(limits.maxActions - notes.attempts, 0),
  };
end

---@param notes opencc.Journal
---@param limits opencc.Limits
---@return opencc.TurtleState
function state.survey(notes, limits)
  position.correct(notes.pose);
  local known = { inventory = {}, peripherals = {} };
  known.blocks = {
    front = blockName(turtle.inspect), up = blockName(turtle.inspectUp), down = blockName(turtle.inspectDown),
  };
  known.selected = turtle.getSelectedSlot();
  for slot = 1, SLOTS do
    local item = turtle.getItemDetail(slot);
    known.inventory[#known.inventory + 1] = item and { slot = slot, name = item.name, count = item.count };
  end
  for _, side in ipairs(SIDES) do
    local kind = peripheral.getType(side);
    known.peripherals[#known.peripherals + 1] = kind and { side = side, type = kind };
  end
  state.track(known, notes, limits);
  return known;
end

return state;
