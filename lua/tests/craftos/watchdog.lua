-- The limit on running without yielding. It counts instructions, not time, so a busy host cannot trip it.

local INSTRUCTIONS_PER_SECOND, STRIDE = 3000000, 10000;
local ERROR_AFTER, SHUTDOWN_AFTER = 7, 8.5;

local function new()
  local watchdog = { expired = false };
  local seconds, warned = 0, false;

  local function hook()
    seconds = seconds + STRIDE / INSTRUCTIONS_PER_SECOND;
    if seconds > SHUTDOWN_AFTER then
      watchdog.expired = true;
      -- Throwing at every instruction gets out of any `pcall`.
      debug.sethook(hook, "", 1);
      error("Too long without yielding", 0);
    elseif seconds > ERROR_AFTER and not warned then
      warned = true;
      error("Too long without yielding", 0);
    end
  end

  function watchdog.reset()
    seconds, warned = 0, false;
  end

  local function unlessExpired(...)
    if watchdog.expired and not select(2, coroutine.running()) then
      hook();
    end
    return ...;
  end

  local function unwrap(ok, ...)
    if not ok then
      error((...), 0);
    end
    return ...;
  end

  -- The `coroutine` library, with every thread watched: in Lua 5.2 a hook belongs to one thread.
  local watched = { running = coroutine.running, status = coroutine.status, yield = coroutine.yield };

  function watched.create(body)
    local thread = coroutine.create(body);
    debug.sethook(thread, hook, "", STRIDE);
    return thread;
  end

  function watched.resume(...)
    return unlessExpired(coroutine.resume(...));
  end

  function watched.wrap(body)
    local thread = watched.create(body);
    return function(...) return unwrap(watched.resume(thread, ...)); end;
  end

  watchdog.coroutine = watched;
  return watchdog;
end

return { new = new };
