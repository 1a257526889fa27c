-- A Minecraft world with one turtle in it. It outlives the computer, and its fields stay readable as they were given:
--   turtle      { x, y, z, facing, fuel (a number or "unlimited"), fuelLimit, selected, left, right, inventory }
--   blocks      "x,y,z" to a name; the rest is air. `states` and `signs` give a block's state and text
--   chests      "x,y,z" to a list of { slot, name, count }, for a block that is a container
--   ground      "x,y,z" to a list of { name, count } that lie there
--   entities    "x,y,z" to { name, health, drop }; none can be shoved
--   protected, unloaded    lists of boxes { from = { x, y, z }, to = { x, y, z } }
--   border      how far from 0 the world border is
--   gps         false; true for a fix anywhere; or hosts at { x, y, z, range }, which take a modem to hear
--   log         the name of each command that changed anything

local inventories = require("craftos.inventory");
local items = require("craftos.items");

local DEFAULTS = {
  turtle = {}, blocks = {}, states = {}, signs = {}, chests = {}, ground = {}, entities = {}, protected = {},
  unloaded = {}, border = 29999984, gps = false, log = {},
};
local TURTLE_DEFAULTS = { x = 0, y = 64, z = 0, facing = "north", fuel = 0, selected = 1, inventory = {} };
local CLOCKWISE = { north = "east", east = "south", south = "west", west = "north" };
local STEPS = { north = { 0, -1 }, east = { 1, 0 }, south = { 0, 1 }, west = { -1, 0 } };
local QUARTER_TURNS = { front = 0, right = 1, back = 2, left = 3 };
local TURTLE_SLOTS, CHEST_SLOTS = 16, 27;

local function copy(value)
  if type(value) ~= "table" then
    return value;
  end
  local result = {};
  for key, member in pairs(value) do
    result[key] = copy(member);
  end
  return result;
end

local function withDefaults(given, defaults)
  local result = copy(given or {});
  for name, default in pairs(defaults) do
    if result[name] == nil then
      result[name] = copy(default);
    end
  end
  return result;
end

local function cell(x, y, z)
  return { x = x, y = y, z = z, key = ("%d,%d,%d"):format(x, y, z) };
end

local function inAny(boxes, place)
  for _, box in ipairs(boxes) do
    local inside = true;
    for index, value in ipairs({ place.x, place.y, place.z }) do
      inside = inside and value >= box.from[index] and value <= box.to[index];
    end
    if inside then
      return true;
    end
  end
  return false;
end

-- `onChange(world)` is called after each command that changed anything.
local function new(spec, onChange)
  local world = withDefaults(spec, DEFAULTS);
  world.turtle = withDefaults(world.turtle, TURTLE_DEFAULTS);
  local turtle, changed = world.turtle, false;

  function world.markChanged()
    changed = true;
  end

  -- Ends a command.
  function world.commit(name)
    if changed then
      changed = false;
      table.insert(world.log, name);
      if onChange then
        onChange(world);
      end
    end
  end

  function world.snapshot()
    local fields = {};
    for name in pairs(DEFAULTS) do
      fields[name] = copy(world[name]);
    end
    return fields;
  end

  function world.heading(side)
    local facing = turtle.facing;
    for _ = 1, QUARTER_TURNS[side] do
      facing = CLOCKWISE[facing];
    end
    return facing;
  end

  function world.here()
    return cell(turtle.x, turtle.y, turtle.z);
  end

  -- The cell on a side of the turtle: front, back, left, right, top or bottom.
  function world.beside(side)
    if not QUARTER_TURNS[side] then
      return cell(turtle.x, turtle.y + (side == "top" and 1 or -1), turtle.z);
    end
    local step = STEPS[world.heading(side)];
    return cell(turtle.x + step[1], turtle.y, turtle.z + step[2]);
  end

  function world.isProtected(place) return inAny(world.protected, place); end
  function world.isUnloaded(place) return inAny(world.unloaded, place); end

  function world.blockAt(place)
    local name = world.blocks[place.key];
    return name ~= "minecraft:air" and name or nil;
  end

  function world.isSolid(place)
    local name = world.blockAt(place);
    return name ~= nil and not items.REPLACEABLE[name];
  end

  function world.setBlock(place, name)
    local key = place.key;
    world.blocks[key], world.states[key], world.signs[key], world.chests[key] = name, nil, nil, nil;
    changed = true;
  end

  -- Lets the gravel and sand above an emptied cell fall, at once. What finds no floor is lost in the void.
  function world.settle(place)
    local source = cell(place.x, place.y + 1, place.z);
    while items.FALLING[world.blockAt(source)] do
      local name, floor = world.blockAt(source), place;
      world.setBlock(source, nil);
      while floor.y >= -64 and not world.isSolid(floor) and floor.key ~= world.here().key do
        floor = cell(floor.x, floor.y - 1, floor.z);
      end
      if floor.y >= -64 then
        world.setBlock(cell(floor.x, floor.y + 1, floor.z), name);
      end
      place, source = source, cell(source.x, source.y + 1, source.z);
    end
  end

  function world.slots()
    return inventories.new(turtle.inventory, TURTLE_SLOTS, world.markChanged);
  end

  function world.containerAt(place)
    if not items.CONTAINER[world.blockAt(place)] then
      return nil;
    end
    world.chests[place.key] = world.chests[place.key] or {};
    return inventories.new(world.chests[place.key], CHEST_SLOTS, world.markChanged);
  end

  function world.spill(place, name, count)
    if count > 0 then
      world.ground[place.key] = world.ground[place.key] or {};
      table.insert(world.ground[place.key], { name = name, count = count });
      changed = true;
    end
  end

  -- Gives items to the turtle. What does not fit falls on the ground.
  function world.collect(name, count)
    world.spill(world.here(), name, count - world.slots().store(name, count, turtle.selected));
  end

  return world;
end

return { new = new };
