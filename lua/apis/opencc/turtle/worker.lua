-- Takes one order at a time, from its note in the journal to its final report.

local executors = require("/apis/opencc/turtle/executor");
local journal = require("/apis/opencc/turtle/journal");
local limits = require("/apis/opencc/turtle/limits");
local position = require("/apis/opencc/turtle/position");
local program = require("/apis/opencc/turtle/program");
local state = require("/apis/opencc/turtle/state");
local steps = require("/apis/opencc/turtle/steps");
local tasks = require("/apis/opencc/turtle/tasks");
local text = require("/apis/opencc/text");

---@class opencc.Order
---@field number integer
---@field turn integer?
---@field kind "state"|"act"|"run"
---@field steps opencc.Step[]?
---@field program string?
---@field approve boolean?

local LONGEST_REASON = 500;

local worker = {};

---Reads the journal, closes an interrupted order, and looks around.
---@param settings table
---@param hooks opencc.TurtleHooks
---@param keepStart boolean? Measure the range from the previous start, not from here.
---@return opencc.Worker? worker
---@return opencc.Failure? failure
function worker.open(settings, hooks, keepStart)
  if not turtle then
    return nil, { code = "not_a_turtle" };
  end
  local values, misconfigured = limits.read(settings);
  if not values then
    return nil, misconfigured;
  end
  local notes = journal.read();
  executors.recover(notes);
  notes.pose = keepStart and notes.pose or position.start();
  local known = state.survey(notes, values);
  if not journal.write(notes) then
    return nil, { code = "journal_failed" };
  end

  ---@class opencc.Worker
  ---@field finished integer How many orders have ended.
  ---@field approving boolean Whether a program waits for the player.
  local self = { key = notes.key, finished = 0, approving = false };
  local order, noted, stopReason;

  local function getStopReason()
    return stopReason;
  end

  local function onAction(action, succeeded, reason)
    state.track(known, notes, values);
    if hooks.onAction then
      hooks.onAction(action, succeeded, reason);
    end
  end

  ---@param source string
  ---@return boolean
  local function isApproved(source)
    local approved = false;
    self.approving = true;
    tasks.unless(getStopReason, function() approved = (hooks.onApprove and hooks.onApprove(source)) == true; end);
    self.approving = false;
    tasks.wake();
    return approved;
  end

  ---@return opencc.Ending
  local function carryOut()
    local executor = executors.new(notes, values, getStopReason, onAction);
    if order.kind == "state" then
      return { status = "done" };
    elseif not noted then
      return { status = "failed", reason = executors.DISK_FULL };
    elseif order.kind == "act" and type(order.steps) == "table" then
      return steps.run(order.steps, notes.report, executor);
    elseif order.kind ~= "run" or type(order.program) ~= "string" then
      return { status = "failed", reason = "This opencc does not know that kind of order" };
    end
    -- What runs is what the screen can show, so no character hides code from the player.
    local source = text.fromUtf8(order.program);
    if not program.save(source) then
      return { status = "failed", reason = executors.DISK_FULL };
    elseif order.approve and not isApproved(source) then
      return executor.checkStop() or { status = "refused", reason = "The player refused the program" };
    end
    return program.run(source, notes.report, executor);
  end

  ---The task that acts. It never returns.
  function self.work()
    while true do
      tasks.await(self.isBusy);
      local ending, report = carryOut(), assert(notes.report);
      report.status, report.reason = ending.status, ending.reason and ending.reason:sub(1, LONGEST_REASON);
      journal.write(notes);
      known = state.survey(notes, values);
      journal.write(notes);
      if hooks.onReport and order.kind ~= "state" then
        hooks.onReport(report);
      end
      order, stopReason, self.finished = nil, nil, self.finished + 1;
      tasks.wake();
    end
  end

  ---@return boolean
  function self.isBusy()
    return order ~= nil;
  end

  ---@param offered any
  ---@return boolean accepted False for an order that was seen before.
  function self.accept(offered)
    if order or type(offered) ~= "table" or type(offered.number) ~= "number" or offered.number <= notes.last then
      return false;
    end
    if offered.turn and offered.turn ~= notes.turn then
      notes.turn, notes.attempts = offered.turn, 0;
    end
    local step = offered.kind == "act" and 1 or nil;
    notes.last, notes.report = offered.number, { status = "running", actions = 0, step = step, times = step and 0 };
    order, noted = offered, journal.write(notes);
    tasks.wake();
    return true;
  end

  ---Ends the order before its next action.
  ---@param reason string
  ---@param number integer? Only if it is this order.
  function self.stop(reason, number)
    if order and (number or order.number) == order.number then
      stopReason = stopReason or reason;
      tasks.wake();
    end
  end

  ---Calls nothing of the turtle's, so the task that listens may use it.
  ---@return table fields Those of a sync that describe the turtle and its latest order.
  function self.snapshot()
    local report = notes.report and {};
    for name, value in pairs(notes.report or {}) do
      report[name] = value;
    end
    if order then
      -- The outcome waits for the state that goes with it.
      report.status, report.unknown, report.reason = "running", nil, nil;
    end
    return { key = notes.key, last = notes.last, state = known, report = report };
  end

  return self;
end

return worker;
