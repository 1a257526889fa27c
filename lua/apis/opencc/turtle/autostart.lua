-- Remembers that the turtle serves, for /startup/opencc.lua. It is a file of its own, since deleting one needs no room.

local FILE = "/.opencc/serving";

local autostart = {};

---@return boolean
function autostart.isOn()
  return fs.exists(FILE);
end

---@return boolean saved
function autostart.turnOn()
  local opened, file = pcall(fs.open, FILE, "wb");
  return opened and file ~= nil and pcall(file.close);
end

function autostart.turnOff()
  fs.delete(FILE);
end

return autostart;
