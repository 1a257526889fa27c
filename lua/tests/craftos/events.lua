-- The event queue and the alarms that feed it. Time comes from a clock: { now(), waitUntil(time) }.

local QUEUE_LIMIT = 256;

local events = {};

-- A clock that jumps to whatever is waited for.
function events.virtualClock()
  local now = 1700000000;
  return {
    now = function() return now; end,
    waitUntil = function(time) now = math.max(now, time); end,
  };
end

function events.new(clock)
  local loop = { now = clock.now };
  local queue, alarms = {}, {};

  function loop.push(...)
    if #queue < QUEUE_LIMIT then
      table.insert(queue, table.pack(...));
    end
  end

  function loop.pop()
    return table.remove(queue, 1);
  end

  function loop.isIdle()
    return queue[1] == nil;
  end

  -- Returns a function that cancels the alarm. Alarms due at the same time ring in the order they were set.
  function loop.after(seconds, action)
    local alarm = { time = clock.now() + seconds, action = action };
    local position = #alarms + 1;
    while position > 1 and alarms[position - 1].time > alarm.time do
      position = position - 1;
    end
    table.insert(alarms, position, alarm);
    return function()
      for index, other in ipairs(alarms) do
        if other == alarm then
          table.remove(alarms, index);
          return;
        end
      end
    end;
  end

  -- Lets time pass until something may have happened. False if nothing can before `limit`.
  function loop.advance(limit)
    local time = math.min(alarms[1] and alarms[1].time or math.huge, limit);
    if time == math.huge then
      return false;
    end
    clock.waitUntil(time);
    if alarms[1] and alarms[1].time <= math.min(clock.now(), limit) then
      table.remove(alarms, 1).action();
      return true;
    end
    return clock.now() < limit;
  end

  return loop;
end

return events;
