-- As much of `fs` as opencc, its installer and `settings` need. A folder exists while it holds a file.

local disk = require("craftos.disk");

local function closable(handle)
  local closed = false;
  handle.close = function() closed = true; end;
  for name, method in pairs(handle) do
    handle[name] = function(...)
      if closed then
        error("attempt to use a closed file", 2);
      end
      return method(...);
    end;
  end
  return handle;
end

local function reader(unread)
  local function take(count)
    local taken = unread:sub(1, count);
    unread = unread:sub(count + 1);
    return taken;
  end
  return closable({
    readAll = function() return take(#unread); end,
    read = function(count) return unread ~= "" and take(count or 1) or nil; end,
    readLine = function() return unread ~= "" and take(unread:find("\n") or #unread):gsub("\r?\n$", "") or nil; end,
  });
end

local function writer(drive, path)
  local function write(text)
    drive.write(path, (drive.read(path) or "") .. text);
  end
  return closable({ write = write, writeLine = function(text) write(text .. "\n"); end, flush = function() end });
end

local function new(drive)
  local fs = { delete = drive.delete, getFreeSpace = drive.freeSpace };

  function fs.exists(path) return #drive.filesUnder(path) > 0; end
  function fs.isDir(path) return fs.exists(path) and not drive.read(path); end
  function fs.getSize(path) return #assert(drive.read(path), "No such file"); end
  function fs.combine(...) return disk.combine("", table.concat({ ... }, "/")); end
  function fs.getDir(path) return disk.combine(path, ".."); end
  function fs.getName(path) return fs.combine(path):match("[^/]+$") or "root"; end
  function fs.makeDir(path) assert(not drive.read(path), "/" .. fs.combine(path) .. ": File exists"); end

  function fs.copy(from, to)
    assert(not fs.exists(to), "File exists");
    drive.write(to, (assert(drive.read(from), "No such file")));
  end

  function fs.move(from, to)
    assert(not fs.exists(to), "File exists");
    local content = assert(drive.read(from), "No such file");
    drive.delete(from);
    drive.write(to, content);
  end

  -- Opening for writing empties the file, whatever becomes of the writes.
  function fs.open(path, mode)
    local kind = assert(mode:match("^([rwa])b?$"), "Unsupported mode");
    if kind == "r" then
      if not drive.read(path) then
        return nil, "/" .. fs.combine(path) .. ": No such file";
      end
      return reader(drive.read(path));
    end
    if fs.isDir(path) or drive.read(disk.combine(path, "..")) then
      return nil, "/" .. path .. ": Cannot write";
    end
    if not pcall(drive.write, path, kind == "a" and drive.read(path) or "") then
      return nil, "/" .. path .. ": Out of space";
    end
    return writer(drive, path);
  end

  return fs;
end

return { new = new };
