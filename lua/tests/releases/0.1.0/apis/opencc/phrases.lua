-- What opencc says, in the language of `opencc.lang`.

local text = require("/apis/opencc/text");

---@return table phrases French for fr, fr_CA or francais; otherwise English.
local function language()
  local french = tostring(settings.get("opencc.lang")):lower():find("^fr");
  return require("/apis/opencc/lang/" .. (french and "fr" or "en"));
end

local phrases = {};

---@param key string
---@param ... string|number Latin-1 values for the phrase's placeholders.
---@return string
function phrases.say(key, ...)
  return text.fromUtf8(language()[key]):format(...);
end

---@param code string
---@return string? advice Nil for a code that is newer than this program.
function phrases.forFailure(code)
  local advice = language().failures[code];
  return advice and text.fromUtf8(advice);
end

return phrases;
