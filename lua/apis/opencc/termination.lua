-- Makes Ctrl+T reach a prompt that is awaited under `parallel`. CraftOS gives `terminate` to each function in turn, and
-- the first that throws ends them all, so the one that asks would never get to stop the agent.

local termination = {};

---@type table<table, fun()>
local handlers = {};

---Each handler runs once, whoever sees Ctrl+T first.
---@param owner table
local function runHandler(owner)
  local handler = handlers[owner];
  handlers[owner] = nil;
  if handler then
    handler();
  end
end

local function runAllHandlers()
  local owner = next(handlers);
  while owner do
    runHandler(owner);
    owner = next(handlers);
  end
end

---Calls `action`. If Ctrl+T comes meanwhile, `handler` runs before "Terminated" is thrown.
---@generic T
---@param owner table Has one handler at a time.
---@param handler fun()
---@param action fun(): T?, opencc.Failure?
---@return T? result
---@return opencc.Failure? failure
function termination.guard(owner, handler, action)
  handlers[owner] = handler;
  local returned, result, failure = pcall(action);
  if not returned and result == "Terminated" then
    runHandler(owner);
  end
  handlers[owner] = nil;
  if not returned then
    error(result, 0);
  end
  return result, failure;
end

---@param wait function One of `parallel`'s.
---@return function wait The same, except that the handlers run before any of its functions sees Ctrl+T.
local function withHandlersFirst(wait)
  return function(...)
    local thread = coroutine.create(wait);
    local resumed, result = coroutine.resume(thread, ...);
    while coroutine.status(thread) ~= "dead" do
      local event = table.pack(coroutine.yield(result));
      if event[1] == "terminate" then
        runAllHandlers();
      end
      resumed, result = coroutine.resume(thread, table.unpack(event, 1, event.n));
    end
    if not resumed then
      error(result, 0);
    end
    return result;
  end;
end

---@param environment table The globals of one program. Other programs keep CraftOS's own `parallel`.
function termination.wrapParallel(environment)
  local original = environment.parallel;
  rawset(environment, "parallel", setmetatable({
    waitForAny = withHandlersFirst(original.waitForAny),
    waitForAll = withHandlersFirst(original.waitForAll),
  }, { __index = original }));
end

return termination;
