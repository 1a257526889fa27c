-- CraftOS's `os`, `sleep` and `parallel`: everything that waits for events.

local tasks = {};

-- A coroutine that sees only the events it asked for, and `terminate`. The rest are lost to it.
function tasks.spawn(threads, body)
  local thread, filter = threads.create(body), nil;
  -- Returns whether the task has ended.
  return function(name, ...)
    if coroutine.status(thread) ~= "dead" and (filter == nil or filter == name or name == "terminate") then
      local ok, result = threads.resume(thread, name, ...);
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

local function runTogether(threads, bodies, endsNeeded)
  local running, event = {}, { n = 0 };
  for index, body in ipairs(bodies) do
    running[index] = tasks.spawn(threads, function() body(); end);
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

-- `identity` is { id, label }, and outlives a reboot.
function tasks.install(globals, loop, identity)
  local cancellers, bootTime, threads = {}, loop.now(), globals.coroutine;
  local os = { pullEvent = pullEvent, pullEventRaw = coroutine.yield, queueEvent = loop.push };

  function os.startTimer(seconds)
    local id = #cancellers + 1;
    cancellers[id] = loop.after(seconds, function() loop.push("timer", id); end);
    return id;
  end

  function os.cancelTimer(id)
    if cancellers[id] then
      cancellers[id]();
    end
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
    -- A day in the game lasts 20 minutes.
    return math.floor(loop.now() * 1000) * ((kind or "ingame") == "ingame" and 72 or 1);
  end

  function os.time() return os.epoch() / 3600000 % 24; end
  function os.day() return math.floor(os.epoch() / 86400000); end

  function os.getComputerID() return identity.id; end
  function os.getComputerLabel() return identity.label; end
  function os.setComputerLabel(label) identity.label = label; end
  function os.version() return "CraftOS 1.9"; end
  os.computerID, os.computerLabel = os.getComputerID, os.getComputerLabel;

  globals.os, globals.sleep = os, os.sleep;
  globals.parallel = {
    waitForAny = function(...) return runTogether(threads, { ... }, 1); end,
    waitForAll = function(...) runTogether(threads, { ... }, select("#", ...)); end,
  };
end

return tasks;
