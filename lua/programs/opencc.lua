-- Asks an OpenCode agent from the CraftOS shell.

local arguments = require("/apis/opencc/arguments");
local libopencc = require("/apis/libopencc");

local HELP = [[
Usage: opencc [options] [prompt]
With neither, it asks for a prompt.
 --new          start a new chat
 --url URL      the proxy's address
 --token TOKEN  the proxy's token
 --help, --version
Alone, --url and --token are saved;
with a prompt they count only once.
Settings: opencc.proxy_url,
opencc.proxy_token, opencc.timeout]];

---Throwing is the only way to make `shell.run` return false. Level 0 leaves out the file and line.
---@param message string
local function fail(message)
  error(message, 0);
end

---@generic T
---@param result T?
---@param failure opencc.Failure?
---@return T
local function orAdvise(result, failure)
  return result or fail(libopencc.advice(failure));
end

---@param client opencc.Client
---@param prompt string
---@param askOptions opencc.AskOptions
---@return opencc.Answer
local function waitForAnswer(client, prompt, askOptions)
  term.write("Waiting for the agent...");
  local returned, result, failure = pcall(client.ask, prompt, askOptions);
  local _, row = term.getCursorPos();
  term.clearLine();
  term.setCursorPos(1, row);
  if not returned then
    fail(result == "Terminated" and "Stopped waiting. The agent may still be working on your prompt." or result);
  end
  return orAdvise(result, failure);
end

---@param options opencc.Arguments
---@param prompt string
local function ask(options, prompt)
  local client = libopencc.new({ http = http, settings = settings, url = options.url, token = options.token });
  local answer = waitForAnswer(client, prompt, { newSession = options.new });
  print(answer.reply:find("%S") and answer.reply:match("^.*%S") or "(The agent gave no text.)");
  if answer.truncated then
    print("(The proxy cut this reply short.)");
  end
  if answer.sessionUnsaved then
    print(libopencc.advice({ code = "save_failed" }));
  end
end

---@param options opencc.Arguments
local function changeSettings(options)
  local client = libopencc.new({ http = http, settings = settings });
  if options.url or options.token then
    orAdvise(client.configure({ url = options.url, token = options.token }));
    print("Saved.");
  end
  if options.new then
    orAdvise(client.forgetSession());
    print("The next prompt starts a new chat.");
  end
end

local options, problem = arguments.parse({ ... });
if not options then
  fail(problem .. "\nSee: opencc --help");
elseif options.help then
  print(HELP);
elseif options.version then
  print("opencc " .. libopencc._VERSION);
elseif options.prompt then
  ask(options, options.prompt);
elseif options.new or options.url or options.token then
  changeSettings(options);
else
  write("Prompt: ");
  ask(options, read());
end
