-- Asks an OpenCode agent from the CraftOS shell.

local arguments = require("/apis/opencc/arguments");
local autostart = require("/apis/opencc/turtle/autostart");
local dialogue = require("/apis/opencc/dialogue");
local display = require("/apis/opencc/display");
local libopencc = require("/apis/libopencc");
local phrases = require("/apis/opencc/phrases");
local say = phrases.say;

---Throwing is the only way to make `shell.run` return false. Level 0 leaves out the file and line.
---@param message string
local function fail(message)
  display.progress("");
  error(message, 0);
end

---@generic T
---@param result T?
---@param failure opencc.Failure?
---@return T
local function orAdvise(result, failure)
  return result or fail(libopencc.advice(failure));
end

local options, problem = arguments.parse({ ... });
if not options then
  fail(problem .. "\n" .. say("see_help"));
end

local client = libopencc.new({
  http = http,
  settings = settings,
  url = options.url,
  token = options.token,
  onCall = options.verbose and function(line) display.print(line, "lightGrey"); end or nil,
});

---@return string outcome
---@return boolean ended
local function stopAgent()
  display.progress(say("stopping"));
  local status, failure = client.stop();
  local notStopped = phrases.aboutPrompt("not_stopped", client.isOneOff());
  if not status then
    return failure.resumable and notStopped or libopencc.advice(failure), false;
  elseif status.state == "running" or status.state == "waiting" then
    return notStopped, false;
  end
  return phrases.aboutPrompt("state_" .. status.state, client.isOneOff()), true;
end

---@param wait fun(hooks: opencc.AskOptions): opencc.Answer?, opencc.Failure?
local function converse(wait)
  local hooks = dialogue.hooks(options);
  hooks.newSession, hooks.act = options.new, options.act;
  hooks.onTerminate = function() fail((stopAgent())); end;
  display.progress(say("waiting"));
  dialogue.showAnswer(orAdvise(wait(hooks)), options.paged);
end

---@param prompt string
local function ask(prompt)
  converse(function(hooks) return client.ask(prompt, hooks); end);
end

local function changeSettings()
  local saved = libopencc.new({ http = http, settings = settings });
  if options.url or options.token then
    orAdvise(saved.configure({ url = options.url, token = options.token }));
    print(say("saved"));
  end
  if options.new then
    orAdvise(saved.forgetSession());
    print(say("new_chat"));
  end
end

local ACTIONS = {};

function ACTIONS.resume()
  converse(client.resume);
end

function ACTIONS.serve()
  local hooks = dialogue.turtleHooks();
  hooks.keepStart = options.resume;
  function hooks.onConnection(failure)
    display.print(failure and say("serve_retrying", libopencc.advice(failure)) or say("serving"), failure and "orange");
  end
  function hooks.onTerminate()
    autostart.turnOff();
    display.progress(say("serve_stopping"));
  end
  -- A reboot would lose an address or a token that is not saved.
  if turtle and (options.url or options.token or not autostart.turnOn()) then
    display.print(say("serve_once"), "orange");
  end
  local returned, thrown, failure = pcall(client.serve, hooks);
  -- A turtle that has served before tries again at its next boot, since the proxy's refusal may pass.
  if not options.resume then
    autostart.turnOff();
  end
  if returned or thrown ~= "Terminated" then
    fail(returned and libopencc.advice(failure) or thrown);
  end
  display.print(say("serve_stopped"));
end

function ACTIONS.stop()
  local outcome, ended = stopAgent();
  (ended and display.print or fail)(outcome);
end

function ACTIONS.status()
  print(say("proxy", orAdvise(client.url())));
  print(say("chat", client.sessionId() or "-"));
  local status, failure = client.status();
  if failure and failure.code == "no_job" then
    return print(libopencc.advice(failure));
  end
  print(say("state_" .. orAdvise(status, failure).state));
  if (status.activity or "") ~= "" then
    print(say("using", status.activity));
  end
end

function ACTIONS.check()
  print(say("proxy", orAdvise(client.url())));
  orAdvise(client.check());
  display.print(say("all_well"), "lime");
end

if options.help then
  display.page({ { text = say("usage") } }, options.paged);
elseif options.version then
  print("opencc " .. libopencc._VERSION);
elseif options.action then
  ACTIONS[options.action]();
elseif options.prompt then
  ask(options.prompt);
elseif not options.act and (options.new or options.url or options.token) then
  changeSettings();
else
  ask(display.read(say("prompt")));
end
