-- Text for a screen whose cells each show one Latin-1 byte.

-- The first range that holds a code point gives its replacement.
local REPLACEMENTS = {
  { 0x0080, 0x009F, "" }, -- controls, which CraftOS would draw as mosaics
  { 0x0152, 0x0152, "OE" },
  { 0x0153, 0x0153, "oe" },
  { 0x0178, 0x0178, "Y" },
  { 0x0300, 0x036F, "" }, -- combining accents
  { 0x2000, 0x200A, " " },
  { 0x200B, 0x200F, "" }, -- zero-width marks
  { 0x2010, 0x2015, "-" },
  { 0x2018, 0x201B, "'" },
  { 0x201C, 0x201F, '"' },
  { 0x2022, 0x2022, "*" },
  { 0x2026, 0x2026, "..." },
  { 0x2028, 0x2029, "\n" },
  { 0x202F, 0x202F, "\160" },
  { 0x20AC, 0x20AC, "EUR" },
  { 0x2190, 0x2190, "<-" },
  { 0x2192, 0x2192, "->" },
  { 0x2212, 0x2212, "-" },
  { 0x2500, 0x2501, "-" },
  { 0x2502, 0x2503, "|" },
  { 0x250C, 0x254B, "+" },
  { 0x2600, 0x27BF, "" }, -- emoji
  { 0xD83C, 0xD83E, "" }, -- emoji sent as JSON escapes, whose surrogates CraftOS leaves unjoined
  { 0xDC00, 0xDFFF, "" },
  { 0xFE00, 0xFE0F, "" }, -- variation selectors
  { 0xFEFF, 0xFEFF, "" },
  { 0x1F000, 0x1FAFF, "" }, -- emoji
};

---@param sequence string One UTF-8 character of two bytes or more.
---@return string
local function toCells(sequence)
  local codePoint = sequence:byte(1) % 2 ^ (7 - #sequence);
  for index = 2, #sequence do
    codePoint = codePoint * 64 + sequence:byte(index) % 64;
  end
  if codePoint >= 0xA0 and codePoint <= 0xFF then
    return string.char(codePoint);
  end
  for _, range in ipairs(REPLACEMENTS) do
    if codePoint >= range[1] and codePoint <= range[2] then
      return range[3];
    end
  end
  return "?";
end

local text = {};

---Turns UTF-8 into what the screen can show. Line breaks stay; other control characters go.
---@param utf8Text string
---@return string
function text.fromUtf8(utf8Text)
  local cells = utf8Text:gsub("[\194-\244][\128-\191]+", toCells):gsub("\t", "  ");
  return (cells:gsub("[^\n -~\160-\255]", ""));
end

---@param value string
---@return string trimmed Without the blanks at either end, no-break spaces included.
function text.trim(value)
  local first = value:find("[^%s\160]");
  return first and value:match("^.*[^%s\160]", first) or "";
end

---Breaks at spaces, or inside a word that no row could hold. A line's indent is kept on its later rows.
---@param paragraphs string
---@param width integer
---@return string[] rows
function text.wrap(paragraphs, width)
  local rows = {};
  for line in (paragraphs .. "\n"):gmatch("([^\n]*)\n") do
    local position = line:find("[^ ]");
    if not position then
      table.insert(rows, "");
    end
    local indent = (" "):rep(math.min((position or 1) - 1, math.floor(width / 2)));
    local room = width - #indent;
    while position do
      local window = line:sub(position, position + room);
      local row = #window <= room and window or window:match("^(.*[^ ]) ") or window:sub(1, room);
      table.insert(rows, indent .. row);
      position = line:find("[^ ]", position + #row);
    end
  end
  return rows;
end

return text;
