-- A computer's files: all that outlives a reboot. Paths have no leading slash.

local CAPACITY = 1000 * 1000;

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
    local free = CAPACITY;
    for _, content in pairs(files) do
      free = free - #content;
    end
    return free;
  end

  function drive.write(path, content)
    path = disk.combine("", path);
    if #content - #(files[path] or "") > drive.freeSpace() then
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
