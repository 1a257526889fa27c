-- The CraftOS shell, always in the root folder.

local disk = require("craftos.disk");
local modules = require("craftos.modules");
local programs = require("craftos.programs");

local shell = {};

-- Blanks separate words. So does a double quote, which groups up to the next one or the end of the line.
function shell.tokenise(line)
  local words = {};
  local position = line:find("[^ \t]");
  while position do
    local word, after = line:match('^"([^"]*)"?()', position);
    if not word then
      word, after = line:match('^([^ \t"]+)()', position);
    end
    table.insert(words, word);
    position = line:find("[^ \t]", after);
  end
  return words;
end

function shell.new(globals, drive)
  local aliases, searchPath = {}, ".:/rom/programs";
  local api, completions = {}, {};

  function api.setAlias(name, program) aliases[name] = program; end
  function api.setCompletionFunction(program, complete) completions[program] = complete; end
  function api.path() return searchPath; end
  function api.setPath(path) searchPath = path; end

  function api.resolveProgram(command)
    command = aliases[command] or command;
    for folder in (command:find("/") and "." or searchPath):gmatch("[^:]+") do
      for _, suffix in ipairs({ "", ".lua" }) do
        local path = disk.combine(folder, command .. suffix);
        if drive.read(path) then
          return path;
        end
      end
    end
    return nil;
  end

  -- Completes arguments only.
  function api.complete(line)
    local words = shell.tokenise(line);
    local typed = line:find(" $") and "" or table.remove(words);
    local complete = completions[api.resolveProgram(words[1])];
    return complete and complete(api, #words, typed, words);
  end

  local function execute(command, ...)
    local path = api.resolveProgram(command);
    local environment = setmetatable({ shell = api, arg = { [0] = command, ... } }, { __index = globals });
    environment.require = modules.makeRequire(drive, environment, path and disk.combine(path, "..") or "rom/programs");
    if not path then
      return (programs[command] or error("No such program", 0))(environment, drive, ...);
    end
    assert(load(drive.read(path), "@/" .. path, "t", environment))(...);
  end

  -- Only a thrown error is a failure, whatever the program returns or prints.
  function api.run(...)
    local words = shell.tokenise(table.concat({ ... }, " "));
    if #words == 0 then
      return false;
    end
    local ok, problem = pcall(execute, table.unpack(words));
    if not ok and problem and problem ~= "" then
      globals.printError(problem);
    end
    return ok;
  end

  return api;
end

return shell;
