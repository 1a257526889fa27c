-- `write`, `print`, `printError` and `read`.

local console = { ENTER = 257 };

-- `keyboard.awaited` is true while a `read` waits for input.
function console.install(globals, screen, keyboard)
  local term = screen.term;
  local width, height = term.getSize();

  local function column()
    return (term.getCursorPos());
  end

  local function lineFeed()
    local _, y = term.getCursorPos();
    if y >= height then
      term.scroll(1);
    end
    term.setCursorPos(1, math.min(y + 1, height));
  end

  -- A word moves whole to the next row, unless no row could hold it.
  local function writeWord(word)
    if #word <= width and column() + #word - 1 > width then
      lineFeed();
    end
    for cell in word:gmatch(".") do
      if column() > width then
        lineFeed();
      end
      term.write(cell);
    end
  end

  local function write(text)
    for blanks, word, newline in tostring(text):gmatch("([ \t]*)([^ \t\n]*)(\n?)") do
      term.write(blanks);
      if word ~= "" then
        writeWord(word);
      end
      if newline ~= "" then
        lineFeed();
      end
    end
  end

  local function print(...)
    local values = table.pack(...);
    for index = 1, values.n do
      values[index] = tostring(values[index]);
    end
    write(table.concat(values, "\t") .. "\n");
  end

  local function read(mask)
    local start, row = term.getCursorPos();
    local input = "";
    local function shown()
      return mask and mask:sub(1, 1):rep(#input) or input;
    end
    repeat
      keyboard.awaited = true;
      local event, value = globals.os.pullEvent();
      if event == "char" or event == "paste" then
        input = input .. value;
        term.setCursorPos(start, row);
        term.write(shown():sub(-math.max(width - start, 1)));
      end
    until event == "key" and value == console.ENTER;
    screen.noteTyped(start, shown());
    lineFeed();
    return input;
  end

  globals.term, globals.write, globals.print, globals.printError, globals.read = term, write, print, print, read;
end

return console;
