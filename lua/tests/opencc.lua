-- Runs every Lua test: lua5.2 lua/tests/opencc.lua

local folder = arg[0]:match("^(.*)/") or ".";
package.path = folder .. "/?.lua;" .. package.path;

local check = require("check");
local host = require("craftos.host");

local specs = {};
for name in pairs(host.readFolder(folder .. "/specs")) do
  specs[#specs + 1] = name:match("^.*%.lua$");
end
table.sort(specs);
for _, name in ipairs(specs) do
  assert(loadfile(folder .. "/specs/" .. name))(folder);
end
os.exit(check.runAll() and 0 or 1);
