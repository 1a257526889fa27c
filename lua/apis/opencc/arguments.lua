-- The command line of opencc.

---@class opencc.Arguments
---@field help boolean?
---@field version boolean?
---@field new boolean?
---@field url string?
---@field token string?
---@field prompt string? Nil when there are only options.

local SWITCHES = { ["--help"] = "help", ["-h"] = "help", ["--version"] = "version", ["--new"] = "new" };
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
        return nil, name .. " needs a value.";
      end
      parsed[VALUED[name]] = value;
    elseif word:find("^%-%-%S+$") then
      return nil, "Unknown option " .. (SWITCHES[name] and word or name) .. ".";
    else
      local late = optionInsidePrompt(words, index);
      if late then
        return nil, "Put " .. late .. " before the prompt. If it is part of the prompt, start with: opencc --";
      end
      parsed.prompt = table.concat(words, " ", index);
      break;
    end
    index = index + 1;
  end
  return parsed;
end

return arguments;
