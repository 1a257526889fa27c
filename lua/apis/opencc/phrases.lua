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

---For a phrase that advises a command, which would miss a one-off prompt and reach the saved one.
---@param key string
---@param oneOff boolean?
---@return string
function phrases.aboutPrompt(key, oneOff)
  return text.fromUtf8(oneOff and language().one_off[key] or language()[key]);
end

---@param code string
---@param oneOff boolean?
---@return string? advice Nil for a code that is newer than this program.
function phrases.forFailure(code, oneOff)
  local advice = oneOff and language().one_off[code] or language().failures[code];
  return advice and text.fromUtf8(advice);
end

return phrases;
