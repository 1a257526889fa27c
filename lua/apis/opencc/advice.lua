-- What to tell a player about a failure.

local phrases = require("/apis/opencc/phrases");
local say = phrases.say;

-- Elsewhere the detail would only repeat the advice.
local DETAIL_HELPS = {
  invalid_request = true, prompt_too_long = true, agent_failed = true, unreachable = true, turtle_busy = true,
};

local advice = {};

---@param failure opencc.Failure
---@return string
function advice.forFailure(failure)
  if failure.setting then
    return ("%s %s.\n%s"):format(failure.setting, say(failure.problem or "setting_missing"), say(failure.setting));
  elseif failure.problem then
    return say(failure.problem);
  end
  local known = phrases.forFailure(failure.code, failure.oneOff);
  local lines = { known or say("refused") };
  if failure.retryAfter then
    table.insert(lines, say("retry_after", failure.retryAfter));
  elseif failure.detail and (not known or DETAIL_HELPS[failure.code]) then
    table.insert(lines, ("(%s)"):format(failure.detail));
  elseif failure.status and (not known or failure.code == "bad_response") then
    table.insert(lines, ("(HTTP %d)"):format(failure.status));
  end
  if failure.resumable then
    table.insert(lines, phrases.aboutPrompt("then_resume", failure.oneOff));
  end
  return table.concat(lines, "\n");
end

return advice;
