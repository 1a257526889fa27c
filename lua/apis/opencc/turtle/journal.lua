-- What the turtle must remember across a reboot. Opening a file for writing empties it, so two files take turns: a
-- write that is cut short, or refused by a full disk, leaves the previous note whole in the other.

local text = require("/apis/opencc/text");
local transport = require("/apis/opencc/transport");

---@class opencc.Report
---@field status "running"|"done"|"failed"|"stopped"|"interrupted"|"refused"
---@field actions integer How many are known to be done. Queries are not counted.
---@field step integer? The steps before this one are wholly done.
---@field times integer? How often that step was done.
---@field unknown string? One more action, which may or may not have happened.
---@field reason string?
---@field results { step: integer, value: string }[]?
---@field output string?

---@class opencc.Journal
---@field sequence integer The file with the higher one is the newer.
---@field key string Identifies this journal to the proxy.
---@field last integer The number of the latest order.
---@field report opencc.Report? About that order.
---@field turn integer?
---@field attempts integer Actions tried in that turn, failed ones included.
---@field pose opencc.Pose?
---@field fuelBefore number|string|nil The fuel level before the report's unknown action.

local journal = {};

---@param sequence integer
---@return string
local function pathFor(sequence)
  return ("/.opencc/journal-%d.json"):format(sequence % 2);
end

---CraftOS writes JSON from Latin-1, but reads it as UTF-8.
---@param values table
local function restoreText(values)
  for key, value in pairs(values) do
    if type(value) == "string" then
      values[key] = text.fromUtf8(value);
    elseif type(value) == "table" then
      restoreText(value);
    end
  end
end

---@param path string
---@return opencc.Journal? notes Nil for a file that is missing or incomplete.
local function readFile(path)
  local file = fs.exists(path) and fs.open(path, "rb");
  if not file then
    return nil;
  end
  local notes = textutils.unserialiseJSON(file.readAll() or "");
  file.close();
  if type(notes) ~= "table" or type(notes.sequence) ~= "number" or type(notes.key) ~= "string" then
    return nil;
  end
  restoreText(notes);
  return notes;
end

---@return string
local function newKey()
  local key = transport.uniqueKey() .. "-";
  for _ = 1, 5 do
    key = key .. ("%04x"):format(math.random(0, 0xFFFF));
  end
  return key;
end

---@return opencc.Journal notes The latest, or new ones that are not saved yet.
function journal.read()
  local even, odd = readFile(pathFor(0)), readFile(pathFor(1));
  if even and odd then
    return even.sequence > odd.sequence and even or odd;
  end
  return even or odd or { sequence = 0, key = newKey(), last = 0, attempts = 0 };
end

---Never yields.
---@param notes opencc.Journal
---@return boolean written
function journal.write(notes)
  notes.sequence = notes.sequence + 1;
  local content = textutils.serialiseJSON(notes);
  local opened, file = pcall(fs.open, pathFor(notes.sequence), "wb");
  if opened and file then
    local written = pcall(file.write, content);
    if pcall(file.close) and written then
      return true;
    end
  end
  -- The next attempt must use the same file, since the other holds the only good note.
  notes.sequence = notes.sequence - 1;
  return false;
end

return journal;
