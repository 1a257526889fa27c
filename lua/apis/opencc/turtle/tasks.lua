-- Runs functions side by side. Unlike `parallel`, it hides Ctrl+T from them and can go on after it, so that a turtle
-- call is never abandoned between its effect and its note.

local tasks = {};

---Waits inside a task. Whoever makes the condition true calls `wake`.
---@param condition fun(): any
function tasks.await(condition)
  while not condition() do
    os.pullEvent();
  end
end

function tasks.wake()
  os.queueEvent("opencc_wake");
end

---Calls `action`, but abandons it once the condition holds. Not for turtle calls, which would still happen.
---@param condition fun(): any
---@param action fun()
function tasks.unless(condition, action)
  parallel.waitForAny(function() tasks.await(condition); end, action);
end

---@return opencc.Scheduler
function tasks.scheduler()
  ---@class opencc.Scheduler
  local scheduler = {};
  local running = {};

  ---@param task { thread: thread, filter: string? }
  ---@param ... any
  local function resume(task, ...)
    local resumed, result = coroutine.resume(task.thread, ...);
    if not resumed then
      error(result, 0);
    end
    task.filter = result;
  end

  ---@param body fun()
  ---@return fun() cancel
  function scheduler.spawn(body)
    local task = { thread = coroutine.create(body) };
    table.insert(running, task);
    resume(task);
    return function() task.cancelled = true; end;
  end

  ---Throws "Terminated" on Ctrl+T, and leaves the tasks as they are.
  ---@param condition fun(): any
  function scheduler.runUntil(condition)
    while not condition() do
      local event = table.pack(os.pullEvent());
      for _, task in ipairs(running) do
        if not task.cancelled and coroutine.status(task.thread) ~= "dead" and (task.filter or event[1]) == event[1] then
          resume(task, table.unpack(event, 1, event.n));
        end
      end
    end
  end

  return scheduler;
end

return tasks;
