-- Between the host's UTF-8 and the turtle's Latin-1.

local charset = {};

-- Encodes any code point below U+10000, a lone surrogate included.
function charset.utf8Char(code)
  if code < 0x80 then
    return string.char(code);
  elseif code < 0x800 then
    return string.char(0xC0 + math.floor(code / 64), 0x80 + code % 64);
  end
  return string.char(0xE0 + math.floor(code / 4096), 0x80 + math.floor(code / 64) % 64, 0x80 + code % 64);
end

-- What arrives when this text is typed: the game drops every character that it cannot show.
function charset.typed(utf8Text)
  return (utf8Text:gsub("[^ -~][\128-\191]*", function(character)
    local lead, tail = character:byte(1, 2);
    local code = #character == 2 and (lead - 0xC0) * 64 + tail - 0x80 or 0;
    return code >= 0xA0 and code <= 0xFF and string.char(code) or "";
  end));
end

-- What these cells look like. A shaded block stands for any symbol or mosaic.
function charset.shown(cells)
  return (cells:gsub("[\t\r]", " "):gsub("[^\n -~]", function(cell)
    return charset.utf8Char(cell:byte() >= 0xA0 and cell:byte() or 0x2592);
  end));
end

return charset;
