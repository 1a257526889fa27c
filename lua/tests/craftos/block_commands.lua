-- The turtle commands that act on the cell at one side. Each gives true and any results, or false and a reason.

local items = require("craftos.items");

local LOWEST, HIGHEST = -64, 319;

local commands = {};

function commands.move(world, side)
  local turtle, from, to = world.turtle, world.here(), world.beside(side);
  if to.y < LOWEST or to.y > HIGHEST then
    return false, to.y < LOWEST and "Too low to move" or "Too high to move";
  end
  local distance = math.max(math.abs(to.x), math.abs(to.z));
  local reason = (distance >= 30000000 and "Cannot leave the world")
    or (world.isProtected(to) and "Cannot enter protected area")
    or (world.isUnloaded(to) and "Cannot leave loaded world")
    or (distance > world.border and "Cannot pass the world border")
    or ((world.isSolid(to) or world.entities[to.key]) and "Movement obstructed")
    or (turtle.fuel == 0 and "Out of fuel");
  if reason then
    return false, reason;
  end
  turtle.x, turtle.y, turtle.z = to.x, to.y, to.z;
  if turtle.fuel ~= "unlimited" then
    turtle.fuel = turtle.fuel - 1;
  end
  world.setBlock(to, nil);
  world.settle(from);
  return true;
end

function commands.turn(world, side)
  world.turtle.facing = world.heading(side);
  world.markChanged();
  return true;
end

-- Tries the tool on that hand, or each in turn. The first failure is the one reported.
local function withTools(world, hand, verb, use)
  local firstReason;
  for _, candidate in ipairs(hand and { hand } or { "left", "right" }) do
    local tool = world.turtle[candidate];
    if items.TOOL[tool] then
      local done, reason = use(tool);
      if done then
        return true;
      end
      firstReason = firstReason or reason;
    end
  end
  return false, firstReason or "No tool to " .. verb .. " with";
end

function commands.dig(world, side, hand)
  local place = world.beside(side);
  local block = world.blockAt(place);
  return withTools(world, hand, "dig", function(tool)
    local reason = ((not block or items.LIQUID[block]) and "Nothing to dig here")
      or (items.UNBREAKABLE[block] and "Cannot break unbreakable block")
      or (not items.breaks(tool, block) and "Cannot break block with this tool")
      or (world.isProtected(place) and "Cannot break protected block");
    if reason then
      return false, reason;
    end
    for _, stack in ipairs(world.chests[place.key] or {}) do
      world.collect(stack.name, stack.count);
    end
    if items.dropOf(block) then
      world.collect(items.dropOf(block), 1);
    end
    world.setBlock(place, nil);
    world.settle(place);
    return true;
  end);
end

function commands.attack(world, side, hand)
  local key = world.beside(side).key;
  local entity = world.entities[key];
  return withTools(world, hand, "attack", function(tool)
    if not entity then
      return false, "Nothing to attack here";
    end
    entity.health = (entity.health or 20) - items.TOOL[tool];
    if entity.health <= 0 then
      world.entities[key] = nil;
      if entity.drop then
        world.collect(entity.drop, 1);
      end
    end
    world.markChanged();
    return true;
  end);
end

function commands.place(world, side, text)
  local place, slots = world.beside(side), world.slots();
  local stack = slots.get(world.turtle.selected);
  if not stack then
    return false, "No items to place";
  elseif world.isProtected(place) then
    return false, "Cannot place in protected area";
  end
  local name, block = stack.name, world.blockAt(place);
  local filled = name == "minecraft:bucket" and items.BUCKET_OF[block];
  local poured = items.LIQUID_IN[name];
  local blocked = world.isSolid(place) or world.entities[place.key] or place.y < LOWEST or place.y > HIGHEST;
  if not filled and (blocked or not items.isBlock(name)) then
    return false, items.isBlock(name) and not poured and "Cannot place block here" or "Cannot place item here";
  end
  slots.remove(stack.slot, 1);
  world.setBlock(place, not filled and (poured or name) or nil);
  world.signs[place.key] = name:find("_sign$") and text or nil;
  if filled or poured then
    world.collect(filled or "minecraft:bucket", 1);
  end
  return true;
end

function commands.detect(world, side)
  local block = world.blockAt(world.beside(side));
  return block ~= nil and not items.LIQUID[block];
end

function commands.compare(world, side)
  local stack = world.slots().get(world.turtle.selected);
  return (stack and stack.name) == world.blockAt(world.beside(side));
end

function commands.inspect(world, side)
  local place = world.beside(side);
  local block, state = world.blockAt(place), {};
  if not block then
    return false, "No block to inspect";
  end
  for name, value in pairs(world.states[place.key] or { axis = block:find("_log$") and "y" }) do
    state[name] = value;
  end
  return true, { name = block, state = state, tags = items.tags(block) };
end

function commands.drop(world, side, count)
  local place, slots = world.beside(side), world.slots();
  local stack, container = slots.get(world.turtle.selected), world.containerAt(place);
  if count == 0 then
    return true;
  elseif not stack then
    return false, "No items to drop";
  end
  count = math.min(count or 64, stack.count);
  if container then
    count = container.store(stack.name, count);
  else
    world.spill(place, stack.name, count);
  end
  slots.remove(stack.slot, count);
  return count > 0, count == 0 and "No space for items" or nil;
end

local function suckFromContainer(world, container, count)
  local reason = "No items to take";
  for slot = 1, container.size do
    local stack = container.get(slot);
    if stack then
      local taken = world.slots().store(stack.name, math.min(count, stack.count), world.turtle.selected);
      if taken > 0 then
        container.remove(slot, taken);
        return true;
      end
      reason = "No space for items";
    end
  end
  return false, reason;
end

local function suckFromGround(world, key, count)
  local piles = world.ground[key] or {};
  for index, pile in ipairs(piles) do
    local taken = world.slots().store(pile.name, math.min(count, pile.count), world.turtle.selected);
    if taken > 0 then
      pile.count = pile.count - taken;
      if pile.count == 0 then
        table.remove(piles, index);
      end
      world.ground[key] = piles[1] and piles;
      return true;
    end
  end
  return false, piles[1] and "No space for items" or "No items to take";
end

function commands.suck(world, side, count)
  local place = world.beside(side);
  local container = world.containerAt(place);
  if count == 0 then
    return true;
  elseif container then
    return suckFromContainer(world, container, count or 64);
  end
  return suckFromGround(world, place.key, count or 64);
end

return commands;
