-- The files that the installer puts on a turtle.

local host = require("craftos.host");

local LUA_FOLDER = (debug.getinfo(1, "S").source:match("^@(.*)/") or ".") .. "/..";

local sources, files = host.readFolder(LUA_FOLDER), {};
for path in sources["manifest.txt"]:gmatch("[^\n]+") do
  files[path] = assert(sources[path], path);
end

-- install.lua as the proxy serves it.
local function script(proxyUrl)
  local entries = {};
  for path, content in pairs(files) do
    table.insert(entries, ("[%q] = %q,"):format(path, content));
  end
  return ("local PROXY_URL = %q; local FILES = {%s};\n"):format(proxyUrl, table.concat(entries))
    .. sources["install.lua"];
end

local function copyTo(drive)
  for path, content in pairs(files) do
    if drive.read(path) ~= content then
      drive.write(path, content);
    end
  end
  return drive;
end

return { copyTo = copyTo, files = files, script = script, sources = sources };
