-- The command line of opencc.

local say = require("/apis/opencc/phrases").say;

---@class opencc.Arguments
---@field help boolean?
---@field version boolean?
---@field new boolean?
---@field act boolean?
---@field resume boolean? With `serve`, it keeps the previous start.
---@field verbose boolean?
---@field paged boolean
---@field action "resume"|"status"|"stop"|"check"|"serve"|nil
---@field url string?
---@field token string?
---@field prompt string? Nil when there are only options.

local SWITCHES = {
  ["--help"] = "help", ["-h"] = "help", ["--version"] = "version", ["--new"] = "new", ["--verbose"] = "verbose",
  ["--no-pager"] = "noPager", ["--resume"] = "resume", ["--status"] = "status", ["--stop"] = "stop",
  ["--check"] = "check", ["--act"] = "act", ["--serve"] = "serve",
};
local ACTIONS = { "serve", "resume", "status", "stop", "check" };
local VALUED = { ["--url"] = "url", ["--token"] = "token" };

---Taken as text, a late --token would reach the model; taken as an option, it would change what was asked.
---@param words string[]
---@param first integer Where the prompt starts.
---@return string? option
local function optionInsidePrompt(words, first)
  for index = first + 1, #words do
    local name = words[index]:match("^[^=]*");
    if VALUED[name] or name == "--new" then
      return name;
    end
  end
  return nil;
end

local arguments = {};

---Options come first. The prompt is everything from the first other word, or after `--`.
---@param words string[]
---@return opencc.Arguments? parsed
---@return string? problem
function arguments.parse(words)
  local parsed = {};
  local index = 1;
  while words[index] do
    local word = words[index];
    local name, value = word:match("^([^=]*)=(.*)$");
    name = name or word;
    if word == "--" then
      parsed.prompt = table.concat(words, " ", index + 1);
      break;
    elseif SWITCHES[word] then
      parsed[SWITCHES[word]] = true;
    elseif VALUED[name] then
      if not value then
        index = index + 1;
        value = words[index];
      end
      if not value or value == "" or SWITCHES[value] or VALUED[value] then
        return nil, say("needs_value", name);
      end
      parsed[VALUED[name]] = value;
    elseif word:find("^%-%-%S+$") then
      return nil, say("unknown_option", SWITCHES[name] and word or name);
    else
      local late = optionInsidePrompt(words, index);
      if late then
        return nil, say("late_option", late);
      end
      parsed.prompt = table.concat(words, " ", index);
      break;
    end
    index = index + 1;
  end
  for _, action in ipairs(ACTIONS) do
    local given = parsed[action] and not (action == "resume" and parsed.serve);
    if given and (parsed.action or parsed.prompt or parsed.new or parsed.act) then
      return nil, say("stands_alone", "--" .. action);
    end
    parsed.action = given and action or parsed.action;
  end
  parsed.paged = not parsed.noPager;
  return parsed;
end

---The shell's completion function. It offers options, until the prompt begins.
---@param typed string The word under the cursor.
---@param before string[] The command, then the earlier words.
---@return string[] endings
function arguments.complete(_, _, typed, before)
  local parsed, endings = arguments.parse({ table.unpack(before, 2) }), {};
  if parsed and not parsed.prompt and typed:find("^%-") then
    for _, options in ipairs({ SWITCHES, VALUED }) do
      for option in pairs(options) do
        if #option > #typed and option:sub(1, #typed) == typed then
          table.insert(endings, option:sub(#typed + 1) .. (VALUED[option] and " " or ""));
        end
      end
    end
  end
  table.sort(endings);
  return endings;
end

return arguments;
