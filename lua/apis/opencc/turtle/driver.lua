-- Keeps the proxy and the worker in step. One task listens and another acts, because a turtle call discards every other
-- event while it waits.

local api = require("/apis/opencc/api");
local tasks = require("/apis/opencc/turtle/tasks");
local workers = require("/apis/opencc/turtle/worker");

local POLL_SECONDS = 25;
local FIRST_PAUSE, LONGEST_PAUSE = 0.5, 5;
-- Trying again cannot cure these.
local FATAL = {
  actions_off = true, bad_url = true, blocked = true, http_disabled = true, invalid_request = true, redirected = true,
  unauthorized = true,
};

local driver = {};

---@param link opencc.Link
---@param settings table
---@param hooks opencc.TurtleHooks
---@param mode { serving: boolean, keepStart: boolean? }
---@return opencc.Driver? driver
---@return opencc.Failure? failure
function driver.open(link, settings, hooks, mode)
  local worker, unusable = workers.open(settings, hooks, mode.keepStart);
  if not worker then
    return nil, unusable;
  end

  ---@class opencc.Driver
  local self = { key = worker.key };
  local scheduler, cancellers = tasks.scheduler(), {};
  local fatal, closed;

  ---@param wait integer
  ---@param serving boolean
  ---@return table? answer
  ---@return opencc.Failure? failure
  local function sync(wait, serving)
    local body = worker.snapshot();
    body.name, body.serving = os.getComputerLabel() or ("turtle-" .. os.getComputerID()), serving;
    return api.sync(link, body, wait);
  end

  local function listen()
    local connection, pause = nil, 0;
    while not fatal do
      local finished, began, answer, failure = worker.finished, os.clock(), nil, nil;
      local function hasNews()
        return worker.finished ~= finished;
      end
      -- Until there is contact, an answer at once tells the player so.
      local wait = mode.serving and connection ~= "up" and 0 or POLL_SECONDS;
      tasks.unless(hasNews, function() answer, failure = sync(wait, mode.serving); end);
      local latest = answer and "up" or failure and failure.code or connection;
      fatal = failure and FATAL[failure.code] and failure;
      if latest ~= connection and not fatal and hooks.onConnection then
        hooks.onConnection(failure);
      end
      connection = latest;
      if answer and answer.stop then
        worker.stop("Stopped from the conversation", answer.stop);
      end
      if hasNews() or (answer and (worker.accept(answer.order) or wait == 0 or os.clock() - began > 1)) then
        pause = 0;
      elseif not fatal then
        -- The proxy is down, or answers at once with nothing new.
        tasks.unless(hasNews, function() sleep(pause); end);
        pause = math.min(math.max(pause * 2, FIRST_PAUSE), LONGEST_PAUSE);
      end
    end
  end

  ---Tells the proxy of this turtle, without taking an order.
  ---@return table? answer
  ---@return opencc.Failure? failure
  function self.announce()
    return sync(0, false);
  end

  ---Lets the action in hand finish, takes no other, and tells the proxy.
  ---@param reason string
  function self.close(reason)
    if closed then
      return;
    end
    closed = true;
    for _, cancel in ipairs(cancellers) do
      cancel();
    end
    worker.stop(reason);
    scheduler.runUntil(function() return not worker.isBusy(); end);
    if not fatal then
      self.announce();
    end
  end

  ---Takes orders until `companion` returns or the proxy refuses for good. After Ctrl+T, the caller must `close`.
  ---@generic T
  ---@param companion (fun(): T?, opencc.Failure?)?
  ---@return T? result
  ---@return opencc.Failure? failure
  function self.run(companion)
    local results;
    scheduler.spawn(worker.work);
    table.insert(cancellers, scheduler.spawn(listen));
    if companion then
      table.insert(cancellers, scheduler.spawn(function() results = { companion() }; end));
    end
    scheduler.runUntil(function() return results or fatal; end);
    self.close(results and "The prompt has ended" or "The proxy refused this turtle");
    if results then
      return results[1], results[2];
    end
    return nil, fatal;
  end

  ---@return boolean approving Whether the screen and the keyboard are taken.
  function self.isApproving()
    return worker.approving;
  end

  return self;
end

---Opens a driver for one prompt. A program's approval, a question and progress take turns at the terminal.
---@param link opencc.Link
---@param settings table
---@param hooks opencc.Hooks
---@param keepStart boolean?
---@return opencc.Driver? driver
---@return opencc.Hooks|opencc.Failure|nil hooks Those to follow the prompt with, or else the failure.
function driver.openForPrompt(link, settings, hooks, keepStart)
  local shared, asking = setmetatable({}, { __index = hooks }), false;
  local opened, failure = driver.open(link, settings, shared, { serving = false, keepStart = keepStart });
  if not opened then
    return nil, failure;
  end
  shared.onApprove = hooks.onApprove and function(source)
    tasks.await(function() return not asking; end);
    return hooks.onApprove(source);
  end;
  shared.onQuestion = hooks.onQuestion and function(question)
    tasks.await(function() return not opened.isApproving(); end);
    asking = true;
    local answer = hooks.onQuestion(question);
    asking = false;
    tasks.wake();
    return answer;
  end;
  shared.onProgress = hooks.onProgress and function(status)
    if not opened.isApproving() then
      hooks.onProgress(status);
    end
  end;
  return opened, shared;
end

return driver;
