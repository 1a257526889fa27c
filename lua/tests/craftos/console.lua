-- `write`, `print`, `printError`, `read` and `textutils.pagedPrint`.

local console = { ENTER = 257 };

-- `keyboard.awaited` is true while a program waits for input.
function console.install(globals, screen, keyboard)
  local term = screen.term;
  local width, height = term.getSize();

  local function column()
    return (term.getCursorPos());
  end

  local lineFeeds, afterScroll = 0, nil;

  local function lineFeed()
    local _, y = term.getCursorPos();
    lineFeeds = lineFeeds + 1;
    if y >= height then
      term.scroll(1);
      if afterScroll then
        afterScroll();
      end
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

  -- Returns how many rows it went down, as `print` does.
  local function write(text)
    local before = lineFeeds;
    for blanks, word, newline in tostring(text):gmatch("([ \t]*)([^ \t\n]*)(\n?)") do
      term.write(blanks);
      if word ~= "" then
        writeWord(word);
      end
      if newline ~= "" then
        lineFeed();
      end
    end
    return lineFeeds - before;
  end

  local function print(...)
    local values = table.pack(...);
    for index = 1, values.n do
      values[index] = tostring(values[index]);
    end
    return write(table.concat(values, "\t") .. "\n");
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

  -- A wait for a key or a character shows in `keyboard.awaited` too.
  local pullEvent = globals.os.pullEvent;
  function globals.os.pullEvent(filter)
    if filter ~= "key" and filter ~= "char" then
      return pullEvent(filter);
    end
    local event;
    repeat
      keyboard.awaited = true;
      event = table.pack(pullEvent());
    until event[1] == filter;
    return table.unpack(event, 1, event.n);
  end

  -- Once `freeLines` rows have scrolled, each further one takes a key.
  function globals.textutils.pagedPrint(text, freeLines)
    freeLines = freeLines or 0;
    local function pause()
      freeLines = freeLines - 1;
      if freeLines < 0 then
        afterScroll = nil;
        term.setCursorPos(1, height);
        term.write("Press any key to continue");
        globals.os.pullEvent("key");
        term.clearLine();
        afterScroll = pause;
      end
    end
    afterScroll = pause;
    local ok, result = pcall(print, text or "");
    afterScroll = nil;
    return ok and result or error(result, 0);
  end

  globals.keys = { enter = console.ENTER, space = 32, n = 78, q = 81, y = 89 };
  globals.term, globals.write, globals.print, globals.printError, globals.read = term, write, print, print, read;
end

return console;
