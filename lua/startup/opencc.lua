-- CraftOS forgets aliases and setting definitions at each reboot, and /programs is not on its path.

shell.setAlias("opencc", "/programs/opencc.lua");
require("/apis/opencc/config").define(settings);
