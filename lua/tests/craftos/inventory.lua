-- The slots of a turtle or a chest, kept as a list of { slot, name, count } in slot order.

local items = require("craftos.items");

local function new(stacks, size, onChange)
  local inventory = { size = size };

  function inventory.get(slot)
    for index, stack in ipairs(stacks) do
      if stack.slot == slot then
        return stack, index;
      end
    end
    return nil;
  end

  function inventory.remove(slot, count)
    local stack, index = inventory.get(slot);
    if count > 0 then
      stack.count = stack.count - count;
      if stack.count == 0 then
        table.remove(stacks, index);
      end
      onChange();
    end
  end

  -- Returns how many fitted in that slot.
  function inventory.put(slot, name, count)
    local stack = inventory.get(slot) or { slot = slot, name = name, count = 0 };
    local fitting = stack.name == name and math.min(count, items.stackSize(name) - stack.count) or 0;
    if fitting <= 0 then
      return 0;
    elseif stack.count == 0 then
      table.insert(stacks, stack);
      table.sort(stacks, function(first, second) return first.slot < second.slot; end);
    end
    stack.count = stack.count + fitting;
    onChange();
    return fitting;
  end

  -- Fills slots from `first` onward, wrapping round. Returns how many fitted.
  function inventory.store(name, count, first)
    local stored = 0;
    for offset = 0, size - 1 do
      stored = stored + inventory.put(((first or 1) + offset - 1) % size + 1, name, count - stored);
    end
    return stored;
  end

  return inventory;
end

return { new = new };
