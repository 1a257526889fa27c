-- Carries out an order's steps, up to the first failure.

local actions = require("/apis/opencc/turtle/actions");

local steps = {};

---@param step any
---@return string? problem
local function problemWith(step)
  if type(step) ~= "table" or not actions.KINDS[step.action] then
    return "Unknown action: " .. tostring(type(step) == "table" and step.action);
  elseif step.times ~= nil and not (type(step.times) == "number" and step.times >= 1) then
    return "times must be a number, 1 or more";
  end
  return nil;
end

---@param list opencc.Step[]
---@param report opencc.Report
---@param executor opencc.Executor
---@return opencc.Ending
function steps.run(list, report, executor)
  report.results = {};
  for index, step in ipairs(list) do
    report.step, report.times = index, 0;
    local problem = problemWith(step);
    if problem then
      return { status = "failed", reason = problem };
    end
    -- A repeated query keeps only its latest result.
    local query, resultIndex = actions.KINDS[step.action].query, #report.results + 1;
    for _ = 1, step.times or 1 do
      local outcome, ending = executor.perform(step.action, actions.arguments(step));
      if not outcome then
        return assert(ending);
      elseif not (outcome[1] and (query or outcome[2])) then
        return { status = "failed", reason = actions.reason(outcome) };
      elseif query then
        report.times = report.times + 1;
        report.results[resultIndex] = { step = index, value = actions.describe(step.action, outcome[2], outcome[3]) };
      end
    end
  end
  return { status = "done" };
end

return steps;
