-- Files on the machine that runs the tests.

local host = {};

function host.quote(word)
  return "'" .. word:gsub("'", "'\\''") .. "'";
end

-- Maps each file's path inside the folder to its content.
function host.readFolder(folder)
  local files = {};
  local listing = assert(io.popen("cd " .. host.quote(folder) .. " && find . -type f"));
  for line in listing:lines() do
    local file = assert(io.open(folder .. "/" .. line, "rb"));
    files[line:sub(3)] = file:read("*a");
    file:close();
  end
  assert(listing:close(), "cannot read the folder " .. folder);
  return files;
end

function host.makeFolder(folder)
  assert(os.execute("mkdir -p -- " .. host.quote(folder)), "cannot make the folder " .. folder);
end

function host.writeFile(path, content)
  -- Making a folder takes a process, which is too slow for a journal that is written at every action.
  local file = io.open(path, "wb");
  if not file then
    host.makeFolder(path:match("^(.*)/"));
    file = assert(io.open(path, "wb"));
  end
  assert(file:write(content));
  assert(file:close());
end

return host;
