-- A computer's files: all that outlives a reboot. Paths have no leading slash.

local CAPACITY = 1000 * 1000;
-- What a folder costs, and the least that a file does.
local SMALLEST_FILE = 500;

local function cost(content)
  return content and math.max(#content, SMALLEST_FILE) or 0;
end

local disk = {};

function disk.combine(folder, path)
  local names = {};
  for name in (folder .. "/" .. path):gmatch("[^/\\]+") do
    if name == ".." then
      table.remove(names);
    elseif name ~= "." then
      table.insert(names, name);
    end
  end
  return table.concat(names, "/");
end

-- `files` maps paths to contents. `onWrite(path, content)` may copy each change elsewhere; nil is a deletion.
function disk.new(files, onWrite)
  local drive = {};

  function drive.read(path)
    return files[disk.combine("", path)];
  end

  function drive.freeSpace()
    local free, folders = CAPACITY, {};
    for path, content in pairs(files) do
      free = free - cost(content);
      for slash in path:gmatch("()/") do
        local folder = path:sub(1, slash);
        free, folders[folder] = free - (folders[folder] and 0 or SMALLEST_FILE), true;
      end
    end
    -- A disk is over its limit when files were copied in from outside the game, or the limit was lowered.
    return math.max(free, 0);
  end

  function drive.write(path, content)
    path = disk.combine("", path);
    if cost(content) - cost(files[path]) > drive.freeSpace() then
      error("Out of space", 0);
    end
    files[path] = content;
    if onWrite then
      onWrite(path, content);
    end
  end

  -- The paths of the files at or under a path.
  function drive.filesUnder(root)
    local paths = {};
    root = disk.combine("", root);
    for path in pairs(files) do
      if (path .. "/"):sub(1, #root + 1) == root .. "/" then
        table.insert(paths, path);
      end
    end
    return paths;
  end

  function drive.delete(root)
    for _, path in ipairs(drive.filesUnder(root)) do
      files[path] = nil;
      if onWrite then
        onWrite(path, nil);
      end
    end
  end

  -- The paths of the files directly inside a folder, sorted.
  function drive.filesIn(folder)
    local paths = {};
    for path in pairs(files) do
      if path:match("^(.*)/") == folder then
        table.insert(paths, path);
      end
    end
    table.sort(paths);
    return paths;
  end

  return drive;
end

return disk;
