-- A turtle's 39x13 grid of single bytes, and the `term` that draws on it.

local WIDTH, HEIGHT = 39, 13;
local BLANK = (" "):rep(WIDTH);

local function trimEnd(line)
  return (line:gsub(" +$", ""));
end

local function new(advanced)
  -- Every row ever shown; the grid is the last HEIGHT of them.
  local rows, typedLines = {}, {};
  local x, y, colour, rowColours = 1, 1, 1, {};
  local term, background, blink = {}, 32768, false;

  local function cursorRow()
    return y >= 1 and y <= HEIGHT and #rows - HEIGHT + y or nil;
  end

  function term.scroll(count)
    for _ = 1, count do
      table.insert(rows, BLANK);
    end
  end

  function term.write(value)
    local text, row = tostring(value), cursorRow();
    local first, last = math.max(x, 1), math.min(x + #text - 1, WIDTH);
    if row and first <= last then
      rows[row] = rows[row]:sub(1, first - 1) .. text:sub(first - x + 1, last - x + 1) .. rows[row]:sub(last + 1);
      rowColours[row] = colour;
    end
    x = x + #text;
  end

  function term.clearLine()
    if cursorRow() then
      rows[cursorRow()], typedLines[cursorRow()] = BLANK, nil;
    end
  end

  function term.getCursorPos() return x, y; end
  function term.setCursorPos(column, row) x, y = math.floor(column), math.floor(row); end
  function term.getSize() return WIDTH, HEIGHT; end
  function term.isColour() return advanced == true; end
  function term.getTextColour() return colour; end
  function term.setTextColour(value) colour = assert(value, "bad argument #1 (number expected, got nil)"); end

  function term.getBackgroundColour() return background; end
  function term.setBackgroundColour(value) background = value; end
  function term.getCursorBlink() return blink; end
  function term.setCursorBlink(value) blink = value; end
  function term.blit(text) term.write(text); end
  -- What was on the grid stays in the transcript.
  function term.clear() term.scroll(HEIGHT); end
  for _, name in ipairs({ "is", "getText", "setText", "getBackground", "setBackground" }) do
    term[name .. "Color"] = term[name .. "Colour"];
  end

  term.scroll(HEIGHT);
  local screen = { term = term };

  -- A visible row, without the blanks at its end.
  function screen.row(number)
    return trimEnd(rows[#rows - HEIGHT + number]);
  end

  -- The colour last written on the first row that holds this text.
  function screen.colourOf(text)
    for row, line in ipairs(rows) do
      if line:find(text, 1, true) then
        return rowColours[row];
      end
    end
    return nil;
  end

  -- Long input scrolls sideways on the grid; the transcript has all of it.
  function screen.noteTyped(column, input)
    typedLines[cursorRow()] = rows[cursorRow()]:sub(1, column - 1) .. input;
  end

  -- The rows above the cursor, including those that scrolled away.
  function screen.transcript()
    local lines = {};
    for row = 1, cursorRow() - 1 do
      lines[row] = trimEnd(typedLines[row] or rows[row]);
    end
    return lines;
  end

  function screen.cursorLine()
    return trimEnd(rows[cursorRow()]);
  end

  return screen;
end

return { new = new };
