-- Installs or upgrades opencc: wget run PROXY/install.lua [PROXY]
-- The proxy serves this after two locals: PROXY_URL, and FILES, which maps each path in manifest.txt to its content.

local PRIVATE_FOLDER = "/apis/opencc";
-- CraftOS counts this much for a folder, and at least this much for a file.
local SMALLEST_FILE = 500;
-- For the folders, and for /.settings with a long prompt in it.
local SPARE_ROOM = 16000;

local function requireRoom()
  local needed = SPARE_ROOM;
  for path, content in pairs(FILES) do
    needed = needed + math.max(#content, SMALLEST_FILE) - (fs.exists(path) and fs.getSize(path) or 0);
  end
  if needed > fs.getFreeSpace("/") then
    error(("Nothing was installed: free %d more bytes on this disk."):format(needed - fs.getFreeSpace("/")), 0);
  end
end

local function isFile(path)
  return fs.exists(path) and not fs.isDir(path);
end

local function makeWayForFolders()
  for _, folder in ipairs({ "/apis", "/programs", "/help", isFile("/startup.lua") and "/startup" or nil }) do
    if isFile(folder) then
      error(("Nothing was installed: rename the file %s, as opencc needs a folder there."):format(folder), 0);
    end
  end
  if isFile("/startup") then
    fs.move("/startup", "/startup.lua");
    print("Your /startup is now /startup.lua, and still runs at boot.");
  end
end

requireRoom();
makeWayForFolders();
fs.delete(PRIVATE_FOLDER);
for path, content in pairs(FILES) do
  local file = assert(fs.open(path, "wb"));
  file.write(content);
  file.close();
end
shell.run("/startup/opencc.lua");
require("/apis/opencc/setup").run((...), PROXY_URL);
