-- The ROM's programs: `set`, `wget run`, and a `help` that prints without paging. Each gets its own environment.

local settings = require("craftos.settings");

local programs = {};

function programs.set(environment, _, ...)
  settings.setProgram(environment, ...);
end

-- Like the real one, it succeeds whatever becomes of the download or the script.
function programs.wget(environment, _, verb, url, ...)
  assert(verb == "run", "the double's `wget` only runs");
  environment.write("Connecting to " .. url .. "... ");
  local response = environment.http.get(url);
  environment.print(response and "Success." or "Failed.");
  if response then
    local ok, problem = pcall(assert(load(response.readAll(), url:match("[^/]*$"), "t", environment)), ...);
    if not ok then
      environment.printError(problem);
    end
  end
end

function programs.help(environment, drive, topic)
  for folder in environment.help.path():gmatch("[^:]+") do
    local page = drive.read(folder .. "/" .. topic .. ".txt");
    if page then
      return environment.print(page);
    end
  end
  environment.printError("No help available");
end

function programs.label(environment, _, verb, name)
  assert(verb == "set", "the double's `label` only sets");
  environment.os.setComputerLabel(name);
end

return programs;
