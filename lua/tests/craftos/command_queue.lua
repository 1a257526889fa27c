-- A turtle's queue of commands. It belongs to the block, not the computer, so it goes on through a reboot.

local MOST_WAITING, ANIMATION_TICKS = 17, 8;

local function describeSlots(world)
  local words = {};
  for index, stack in ipairs(world.turtle.inventory) do
    words[index] = stack.slot .. stack.name .. stack.count;
  end
  return table.concat(words, " ");
end

-- `tick` is a tick's length in seconds.
local function new(world, tick)
  local queue = { tick = tick };
  local waiting, lastId, freeAt, loop = {}, 0, 0, nil;

  local function schedule()
    loop.after(math.max(freeAt - loop.now(), tick), function()
      local command, before = table.remove(waiting, 1), describeSlots(world);
      local results = table.pack(command.run());
      world.commit(command.name);
      freeAt = loop.now() + (results[1] and command.animated and ANIMATION_TICKS or 1) * tick;
      -- A failure always carries its reason, be it nil; a success carries only what there is.
      loop.push("turtle_response", command.id, table.unpack(results, 1, (results[2] or not results[1]) and 2 or 1));
      if describeSlots(world) ~= before then
        loop.push("turtle_inventory");
      end
      if waiting[1] then
        schedule();
      end
    end);
  end

  -- Takes { name, animated, run }. Returns the id that its `turtle_response` will carry, or nil if the queue is full.
  function queue.add(command)
    if #waiting >= MOST_WAITING then
      return nil;
    end
    lastId = lastId + 1;
    command.id = lastId;
    table.insert(waiting, command);
    if #waiting == 1 then
      schedule();
    end
    return lastId;
  end

  -- Goes on with the event loop of a computer that has just booted.
  function queue.attach(newLoop)
    loop = newLoop;
    if waiting[1] then
      schedule();
    end
  end

  function queue.clear()
    waiting = {};
  end

  return queue;
end

return { new = new };
