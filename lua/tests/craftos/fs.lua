-- As much of `fs` as an installer and `settings` need. A folder exists while it holds a file.

local disk = require("craftos.disk");

local function new(drive)
  local fs = { delete = drive.delete, getFreeSpace = drive.freeSpace };

  function fs.exists(path) return #drive.filesUnder(path) > 0; end
  function fs.isDir(path) return fs.exists(path) and not drive.read(path); end
  function fs.getSize(path) return #assert(drive.read(path), "No such file"); end

  function fs.move(from, to)
    assert(not fs.exists(to), "File exists");
    local content = assert(drive.read(from), "No such file");
    drive.delete(from);
    drive.write(to, content);
  end

  -- Opening empties the file, whatever becomes of the writes.
  function fs.open(path, mode)
    assert(mode == "w" or mode == "wb", "the double only writes files");
    if fs.isDir(path) or drive.read(disk.combine(path, "..")) then
      return nil, "/" .. path .. ": Cannot write";
    end
    if not pcall(drive.write, path, "") then
      return nil, "/" .. path .. ": Out of space";
    end
    return { write = function(text) drive.write(path, drive.read(path) .. text); end, close = function() end };
  end

  return fs;
end

return { new = new };
