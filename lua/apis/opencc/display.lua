-- Draws on a small screen that has no scrollback.

local say = require("/apis/opencc/phrases").say;
local text = require("/apis/opencc/text");

local display = {};

---@param colour string? A name from `colours`.
---@param draw fun()
local function inColour(colour, draw)
  if not (colour and term.isColour()) then
    return draw();
  end
  local before = term.getTextColour();
  term.setTextColour(colours[colour]);
  draw();
  term.setTextColour(before);
end

---Shows a line that whatever comes next replaces.
---@param line string "" leaves the row blank.
function display.progress(line)
  local _, row = term.getCursorPos();
  term.clearLine();
  term.setCursorPos(1, row);
  inColour("lightGrey", function() term.write(line); end);
end

---@param message string
---@param colour string?
function display.print(message, colour)
  display.progress("");
  inColour(colour, function() print(message); end);
end

---@param label string
---@param mask string?
---@return string typed
function display.read(label, mask)
  display.progress("");
  inColour("yellow", function() write(label); end);
  return read(mask);
end

---@return boolean
local function wantsMore()
  local typed = display.read(say("more"));
  local _, row = term.getCursorPos();
  term.setCursorPos(1, row - 1);
  return text.trim(typed):lower() ~= "q";
end

---Wraps blocks of text, and pauses before a row would scroll away unread.
---@param blocks { text: string, colour: string? }[]
---@param paged boolean
---@return boolean whole False if the player left before the end.
function display.page(blocks, paged)
  local width, height = term.getSize();
  local unread = 0;
  for _, block in ipairs(blocks) do
    for _, row in ipairs(text.wrap(block.text, width)) do
      if paged and unread == height - 1 then
        if not wantsMore() then
          display.progress("");
          return false;
        end
        unread = 0;
      end
      display.print(row, block.colour);
      unread = unread + 1;
    end
  end
  return true;
end

return display;
