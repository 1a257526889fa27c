-- CraftOS's `os`, `sleep` and `parallel`: everything that waits for events.

local tasks = {};

-- A coroutine that sees only the events it asked for, and `terminate`. The rest are lost to it.
function tasks.spawn(body)
  local thread, filter = coroutine.create(body), nil;
  -- Returns whether the task has ended.
  return function(name, ...)
    if coroutine.status(thread) ~= "dead" and (filter == nil or filter == name or name == "terminate") then
      local ok, result = coroutine.resume(thread, name, ...);
      if not ok then
        error(result, 0);
      end
      filter = result;
    end
    return coroutine.status(thread) == "dead";
  end;
end

local function pullEvent(filter)
  local event = table.pack(coroutine.yield(filter));
  if event[1] == "terminate" then
    error("Terminated", 0);
  end
  return table.unpack(event, 1, event.n);
end

local function runTogether(bodies, endsNeeded)
  local running, event = {}, { n = 0 };
  for index, body in ipairs(bodies) do
    running[index] = tasks.spawn(function() body(); end);
  end
  while true do
    local ended = 0;
    for index, deliver in ipairs(running) do
      ended = ended + (deliver(table.unpack(event, 1, event.n)) and 1 or 0);
      if ended == endsNeeded then
        return index;
      end
    end
    event = table.pack(coroutine.yield());
  end
end

function tasks.install(globals, loop, computerId)
  local cancellers, bootTime = {}, loop.now();
  local os = { pullEvent = pullEvent, pullEventRaw = coroutine.yield, queueEvent = loop.push };

  function os.startTimer(seconds)
    local id = #cancellers + 1;
    cancellers[id] = loop.after(seconds, function() loop.push("timer", id); end);
    return id;
  end

  function os.cancelTimer(id)
    cancellers[id]();
  end

  function os.sleep(seconds)
    local id = os.startTimer(seconds or 0);
    repeat
      local _, rung = pullEvent("timer");
    until rung == id;
  end

  function os.clock()
    return loop.now() - bootTime;
  end

  function os.epoch(kind)
    assert(kind == "utc", "the double has no in-game time");
    return math.floor(loop.now() * 1000);
  end

  function os.getComputerID()
    return computerId;
  end

  globals.os, globals.sleep = os, os.sleep;
  globals.parallel = {
    waitForAny = function(...) return runTogether({ ... }, 1); end,
    waitForAll = function(...) runTogether({ ... }, select("#", ...)); end,
  };
end

return tasks;
