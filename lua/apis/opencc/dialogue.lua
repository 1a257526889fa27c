-- What a player sees of a turn: its progress, its questions and its reply.

local advice = require("/apis/opencc/advice");
local display = require("/apis/opencc/display");
local say = require("/apis/opencc/phrases").say;
local text = require("/apis/opencc/text");

local dialogue = {};

---@param question opencc.Question
---@param paged boolean
---@return string answer
local function askPlayer(question, paged)
  if question.refusal then
    display.print(say("answer_refused", question.refusal), "red");
  else
    local blocks = { { text = question.text, colour = "cyan" } };
    for number, option in ipairs(question.options) do
      local description = option.description ~= "" and " - " .. option.description or "";
      table.insert(blocks, { text = ("%d. %s%s"):format(number, option.label, description) });
    end
    if #question.options > 0 then
      table.insert(blocks, { text = say(question.multiple and "pick_many" or "pick_one"), colour = "lightGrey" });
    end
    display.page(blocks, paged);
  end
  local answer;
  repeat
    answer = text.trim(display.read(say("answer")));
  until answer ~= "";
  display.progress(say("waiting"));
  return answer;
end

---Always pauses, whatever --no-pager says: nobody can approve what has scrolled away.
---@param program string
---@return boolean
local function approve(program)
  local blocks = { { text = say("program_intro"), colour = "cyan" } };
  -- The numbers tell a new line from the wrapped end of a comment.
  for line in (program:gsub("\n+$", "") .. "\n"):gmatch("([^\n]*)\n") do
    local rows = text.wrap(line, term.getSize() - #tostring(#blocks) - 1);
    local indent = "\n" .. (" "):rep(#tostring(#blocks) + 1);
    table.insert(blocks, { text = #blocks .. " " .. table.concat(rows, indent) });
  end
  local answer = display.page(blocks, true) and text.trim(display.read(say("program_ask"))):lower();
  return answer == "y" or answer == "yes" or answer == "o" or answer == "oui";
end

---@return opencc.TurtleHooks
function dialogue.turtleHooks()
  return {
    onApprove = approve,
    onAction = function(action, succeeded, reason)
      local line = succeeded and action or say("action_failed", action, reason);
      display.print(line, succeeded and "lightGrey" or "orange");
    end,
    onReport = function(report)
      display.print(say("order_" .. report.status, report.reason), report.status == "done" and "lime" or "orange");
    end,
  };
end

---@param options opencc.Arguments
---@return opencc.Hooks
function dialogue.hooks(options)
  local preview, lastActivity, warned = "", "", false;

  ---@param status opencc.Status
  local function onProgress(status)
    if status.state ~= "running" then
      return display.progress(say(status.state == "waiting" and "approval" or "reconnecting"));
    end
    if options.verbose and status.activity ~= "" and status.activity ~= lastActivity then
      display.print(say("using", status.activity), "lightGrey");
    end
    lastActivity = status.activity;
    preview = status.activity ~= "" and "" or (preview .. status.text):gsub("%s+", " "):sub(-term.getSize());
    display.progress(status.activity ~= "" and say("using", status.activity)
      or preview:find("%S") and preview or say("waiting"));
  end

  local function onUnsaved()
    if not warned then
      warned = true;
      display.print(say("turn_unsaved"), "orange");
      display.progress(say("waiting"));
    end
  end

  local hooks = dialogue.turtleHooks();
  hooks.onProgress, hooks.onUnsaved = onProgress, onUnsaved;
  hooks.onQuestion = function(question) return askPlayer(question, options.paged); end;
  return hooks;
end

---@param answer opencc.Answer
---@param paged boolean
function dialogue.showAnswer(answer, paged)
  local blocks = { { text = answer.reply:find("%S") and answer.reply:match("^.*%S") or say("no_text") } };
  if answer.truncated then
    table.insert(blocks, { text = say("cut_short"), colour = "orange" });
  end
  if answer.repeated then
    table.insert(blocks, { text = say("shown_before"), colour = "lightGrey" });
  end
  if answer.sessionUnsaved then
    table.insert(blocks, { text = advice.forFailure({ code = "save_failed" }), colour = "orange" });
  end
  display.page(blocks, paged);
end

return dialogue;
