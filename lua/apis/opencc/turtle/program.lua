-- Saves and runs an agent's program. At a stop or a limit it is simply never resumed, so there is nothing to catch.

local sandbox = require("/apis/opencc/turtle/sandbox");
local tasks = require("/apis/opencc/turtle/tasks");

local FILE = "/opencc-program.txt";
local LONGEST_OUTPUT = 4000;

local program = {};

---The name does not end in .lua, so that the shell does not offer to run it without the limits.
---@param source string
---@return boolean saved
function program.save(source)
  local opened, file = pcall(fs.open, FILE, "wb");
  if not (opened and file) then
    return false;
  end
  local written = pcall(file.write, source);
  return pcall(file.close) and written;
end

---@param report opencc.Report
---@param executor opencc.Executor
---@return table<string, function> services What a program may ask for, besides the turtle API.
local function servicesFor(report, executor)
  return {
    locate = function() return gps.locate(); end,
    peripheral = function(...) return peripheral.call(...); end,
    print = function(written) report.output = (report.output .. written):sub(-LONGEST_OUTPUT); end,
    sleep = function(seconds)
      if type(seconds or 0) ~= "number" then
        error("bad argument #1 to 'sleep' (number expected)", 0);
      end
      tasks.unless(executor.stopReason, function() sleep(seconds or 0); end);
    end,
  };
end

---@param source string
---@param report opencc.Report
---@param executor opencc.Executor
---@return opencc.Ending
function program.run(source, report, executor)
  local chunk, problem = load(source, "=program", "t", sandbox.environment());
  if not chunk then
    return { status = "failed", reason = problem };
  end
  report.output = "";
  local services = servicesFor(report, executor);

  local function serve(kind, ...)
    if kind == "turtle" then
      return executor.perform(...);
    end
    local ending = executor.checkStop();
    return not ending and table.pack(pcall(services[kind], ...)) or nil, ending;
  end

  local thread = coroutine.create(function()
    local returned, thrown = pcall(chunk);
    -- Here, because a `__tostring` is the program's code too.
    return not returned and tostring(thrown) or nil;
  end);
  local outcome, ending = { n = 0 }, executor.checkStop();
  while not ending do
    local yielded = table.pack(coroutine.resume(thread, table.unpack(outcome, 1, outcome.n)));
    if coroutine.status(thread) ~= "dead" then
      local served, ended = serve(table.unpack(yielded, 2, yielded.n));
      outcome, ending = served or outcome, ended;
    elseif yielded[1] and yielded[2] == nil then
      ending = { status = "done" };
    else
      ending = { status = "failed", reason = type(yielded[2]) == "string" and yielded[2] or "The program failed" };
    end
  end
  return ending;
end

return program;
