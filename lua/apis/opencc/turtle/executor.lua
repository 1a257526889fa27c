-- The only way from an order to the turtle API. It checks for a stop, applies the limits, and notes each action in the
-- journal before and after it.

local actions = require("/apis/opencc/turtle/actions");
local journal = require("/apis/opencc/turtle/journal");
local limits = require("/apis/opencc/turtle/limits");
local position = require("/apis/opencc/turtle/position");

---@class opencc.Ending Why an order ends.
---@field status "done"|"failed"|"stopped"|"refused"
---@field reason string?

-- Some calls never yield. A long run of them would keep a stop from being heard, then trip CraftOS's 7 s limit.
local CALLS_BETWEEN_PAUSES = 200;

local executor = { DISK_FULL = "The turtle's disk is full, so nothing more can be noted or done" };

---@param notes opencc.Journal
---@param action string One that succeeded.
local function count(notes, action)
  local report = assert(notes.report);
  report.actions, report.times = report.actions + 1, report.times and report.times + 1;
  position.count(notes.pose, action);
end

---Closes an order that a reboot cut short.
---@param notes opencc.Journal
function executor.recover(notes)
  local report = notes.report;
  if not (report and report.status == "running") then
    return;
  end
  local action, before = report.unknown, notes.fuelBefore;
  if action then
    -- A queued command outlives a reboot. This one returns after it.
    turtle.detect();
    local fuel = turtle.getFuelLevel();
    local used = position.after(notes.pose, action) and tonumber(before) and tonumber(fuel) and before - fuel;
    if used == 1 then
      count(notes, action);
    end
    if used == 0 or used == 1 then
      report.unknown = nil;
    else
      position.doubt(notes.pose, action);
    end
  end
  report.status, notes.fuelBefore = "interrupted", nil;
end

---@param notes opencc.Journal Its report is the order's.
---@param values opencc.Limits
---@param stopReason fun(): string?
---@param onAction fun(action: string, succeeded: boolean, reason: string?)
---@return opencc.Executor
function executor.new(notes, values, stopReason, onAction)
  ---@class opencc.Executor
  local self = { stopReason = stopReason };
  local report, calls = notes.report, 0;

  ---@return opencc.Ending? ending
  function self.checkStop()
    calls = calls + 1;
    if calls % CALLS_BETWEEN_PAUSES == 0 then
      sleep(0.05);
    end
    return stopReason() and { status = "stopped", reason = stopReason() } or nil;
  end

  ---@param action string
  ---@return string? refusal
  local function noteIntent(action)
    local refusal = limits.refusal(values, notes, action);
    if refusal then
      return refusal;
    end
    report.unknown, notes.fuelBefore, notes.attempts = action, turtle.getFuelLevel(), notes.attempts + 1;
    if not journal.write(notes) then
      report.unknown, notes.fuelBefore, notes.attempts = nil, nil, notes.attempts - 1;
      return executor.DISK_FULL;
    end
    return nil;
  end

  ---@param action string
  ---@param ... any
  ---@return table? outcome What `pcall` gives, packed.
  ---@return opencc.Ending? ending Why the call was not made.
  function self.perform(action, ...)
    local fix = position.revealsHeading(notes.pose, action) and position.correct(notes.pose);
    local ending = self.checkStop();
    if ending then
      return nil, ending;
    elseif actions.KINDS[action].query then
      return actions.call(action, ...);
    end
    local refusal = noteIntent(action);
    if refusal then
      return nil, { status = "failed", reason = refusal };
    end

    local outcome = actions.call(action, ...);
    local succeeded = outcome[1] and outcome[2] == true;
    report.unknown, notes.fuelBefore = nil, nil;
    if succeeded then
      count(notes, action);
    end
    -- If this note is refused, the previous one still truly calls the action unknown.
    journal.write(notes);
    if succeeded and fix then
      position.learnHeading(notes.pose, action, fix);
      journal.write(notes);
    end
    onAction(action, succeeded, not succeeded and actions.reason(outcome) or nil);
    return outcome;
  end

  return self;
end

return executor;
