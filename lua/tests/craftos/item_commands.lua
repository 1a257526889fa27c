-- The turtle commands that act on its own slots. Each gives true, or false and a reason.

local items = require("craftos.items");
local recipes = require("craftos.recipes");

local commands = {};

function commands.fuelLimit(world)
  return world.turtle.fuel == "unlimited" and "unlimited" or world.turtle.fuelLimit or 20000;
end

function commands.select(world, slot)
  if slot ~= world.turtle.selected then
    world.turtle.selected = slot;
    world.markChanged();
  end
  return true;
end

function commands.compareTo(world, slot)
  local selected, other = world.slots().get(world.turtle.selected), world.slots().get(slot);
  return (selected and selected.name) == (other and other.name);
end

function commands.transferTo(world, slot, count)
  local slots = world.slots();
  local stack = slots.get(world.turtle.selected);
  if not stack or count == 0 or slot == stack.slot then
    return true;
  end
  local moved = slots.put(slot, stack.name, math.min(count or 64, stack.count));
  slots.remove(stack.slot, moved);
  return moved > 0, moved == 0 and "No space for items" or nil;
end

function commands.refuel(world, count)
  local turtle, slots = world.turtle, world.slots();
  local stack = slots.get(turtle.selected);
  local each = stack and items.fuel(stack.name);
  if not each then
    return false, stack and "Items not combustible" or "No items to combust";
  elseif turtle.fuel == "unlimited" then
    return true;
  end
  local limit = commands.fuelLimit(world);
  local burnt = math.min(count or 64, stack.count, math.ceil((limit - turtle.fuel) / each));
  slots.remove(stack.slot, burnt);
  turtle.fuel = math.min(turtle.fuel + burnt * each, limit);
  if items.LIQUID_IN[stack.name] then
    world.collect("minecraft:bucket", burnt);
  end
  return true;
end

function commands.equip(world, hand)
  local turtle, slots = world.turtle, world.slots();
  local stack, previous = slots.get(turtle.selected), turtle[hand];
  if stack and not items.TOOL[stack.name] and not items.PERIPHERAL[stack.name] then
    return false, "Not a valid upgrade";
  end
  turtle[hand] = stack and stack.name;
  slots.remove(turtle.selected, stack and 1 or 0);
  if previous then
    world.collect(previous, 1);
  end
  return true;
end

function commands.craft(world, count)
  local stacks = { table.unpack(world.turtle.inventory) };
  local name, each = recipes.match(stacks);
  if not name then
    return false, "No matching recipes";
  end
  -- One call makes at most a stack.
  count = math.min(count or 64, math.floor(items.stackSize(name) / each));
  for _, stack in ipairs(stacks) do
    count = math.min(count, stack.count);
  end
  for _, stack in ipairs(stacks) do
    world.slots().remove(stack.slot, count);
  end
  world.collect(name, count * each);
  return true;
end

return commands;
