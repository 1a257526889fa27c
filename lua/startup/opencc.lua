-- CraftOS forgets all of this at each reboot, and /programs is not on its path.

local config = require("/apis/opencc/config");

shell.setAlias("opencc", "/programs/opencc.lua");
shell.setCompletionFunction("programs/opencc.lua", require("/apis/opencc/arguments").complete);
if not (":" .. help.path() .. ":"):find(":/help:", 1, true) then
  help.setPath(help.path() .. ":/help");
end
config.define(settings);
if turtle then
  require("/apis/opencc/turtle/limits").define(settings);
end

local turn = config.new(settings, {}).turn();
if turn and turn.prompt then
  print(require("/apis/opencc/phrases").say("unfinished"));
end
if turtle and require("/apis/opencc/turtle/autostart").isOn() then
  shell.run("/programs/opencc.lua", "--serve", "--resume");
end
