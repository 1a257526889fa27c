-- The files that a player copies onto a turtle.

local host = require("craftos.host");

local LUA_FOLDER = (debug.getinfo(1, "S").source:match("^@(.*)/") or ".") .. "/..";

local files = {};
for _, folder in ipairs({ "apis", "programs", "startup" }) do
  for path, content in pairs(host.readFolder(LUA_FOLDER .. "/" .. folder)) do
    files[folder .. "/" .. path] = content;
  end
end

local function copyTo(drive)
  for path, content in pairs(files) do
    if drive.read(path) ~= content then
      drive.write(path, content);
    end
  end
  return drive;
end

return { copyTo = copyTo, files = files };
