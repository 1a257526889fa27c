-- Changes settings without risking /.settings. CraftOS's `settings.save` empties that file before it writes, so on a
-- full disk it erases every setting, the player's own included.

local FILE = "/.settings";
-- CraftOS counts at least this much for a file.
local SMALLEST_FILE = 500;

local storage = {};

---Measures CraftOS's own settings, since those that a program hands to libopencc may wrap them.
---@param changes table<string, any> Values to count in place of the present ones.
---@return boolean
function storage.hasRoomFor(changes)
  local values = {};
  for _, name in ipairs(settings.getNames()) do
    local details = settings.getDetails(name);
    if details.changed then
      values[name] = details.value;
    end
  end
  for name, value in pairs(changes) do
    values[name] = value;
  end
  local room = fs.getFreeSpace("/");
  if fs.exists(FILE) then
    -- A disk with nothing free may be over its limit, and then emptying the file gives nothing back.
    room = room + math.max(room > 0 and fs.getSize(FILE) or 0, SMALLEST_FILE);
  end
  return math.max(#textutils.serialise(values), SMALLEST_FILE) <= room;
end

---@param store table The `settings` to save.
---@return true? written
---@return opencc.Failure? failure
function storage.save(store)
  if storage.hasRoomFor({}) then
    local returned, written = pcall(store.save);
    if returned and written then
      return true;
    end
  end
  return nil, { code = "save_failed" };
end

---@param store table
---@param name string
---@return any value What `keep` holds in memory for lack of room, if anything.
function storage.unsaved(store, name)
  local details = store.getDetails and store.getDetails(name) or {};
  return not details.changed and details.default or nil;
end

---A default lasts until the next reboot and is never written, so it cannot make the player's own `set` overflow.
---@param store table
---@param name string
---@param value any
local function setDefault(store, name, value)
  local details = store.getDetails(name);
  store.define(name, { type = details.type, description = details.description, default = value });
end

---Saves a value. One that does not fit lasts until the next reboot, and the outdated one leaves the disk.
---@param store table
---@param name string A setting that has no default of its own.
---@param value any Nil forgets it.
---@return true? kept
---@return opencc.Failure? failure
function storage.keep(store, name, value)
  local hasDefaults = store.define and store.getDetails;
  local overflows = value and hasDefaults and not storage.hasRoomFor({ [name] = value });
  if hasDefaults then
    setDefault(store, name, overflows and value or nil);
  end
  if value and not overflows then
    store.set(name, value);
  elseif store.get(name) ~= nil then
    store.unset(name);
  end
  local written = storage.save(store);
  if written and not overflows then
    return true;
  end
  return nil, { code = "save_failed" };
end

return storage;
