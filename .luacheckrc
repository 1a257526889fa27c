std = "lua52"
max_line_length = 120
include_files = { "lua/**/*.lua" }
-- Copies of released clients, which are never edited.
exclude_files = { "lua/tests/releases" }

-- Code that runs on a turtle has CraftOS's globals, and its `os` in place of the standard one.
stds.craftos = {
  read_globals = {
    "assert", "error", "ipairs", "next", "pairs", "pcall", "rawset", "select", "setmetatable", "tonumber", "tostring",
    "type", "_ENV", "coroutine", "math", "require", "string", "table",
    "colours", "fs", "help", "http", "parallel", "print", "read", "settings", "shell", "sleep", "term",
    "textutils", "write", "bit32", "gps", "load", "peripheral", "turtle",
    os = { fields = { "clock", "epoch", "getComputerID", "getComputerLabel", "pullEvent", "queueEvent" } },
  },
}
files["lua/install.lua"] = { std = "craftos", read_globals = { "FILES", "PROXY_URL" } }
files["lua/apis"] = { std = "craftos" }
files["lua/programs"] = { std = "craftos" }
files["lua/startup"] = { std = "craftos" }
