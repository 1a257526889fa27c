-- Talks to an OpenCode agent through the ocbridge proxy. This file is the public API; /apis/opencc/ is not.
--
--   local client = require("/apis/libopencc").new({ http = http, settings = settings });
--   local answer, failure = client.ask("hello");
--
-- Every string that goes in or comes out is Latin-1, as on the keyboard and the screen.

local advice = require("/apis/opencc/advice");
local api = require("/apis/opencc/api");
local config = require("/apis/opencc/config");
local job = require("/apis/opencc/job");
local termination = require("/apis/opencc/termination");
local text = require("/apis/opencc/text");
local transport = require("/apis/opencc/transport");

-- A plain prompt does not pay for loading this.
local function loadDrivers()
  return require("/apis/opencc/turtle/driver");
end

---@class opencc.Options
---@field http table? CraftOS's `http`, which is nil on a server that disables it.
---@field settings table CraftOS's `settings`.
---@field url string? Used in place of `opencc.proxy_url`, and never saved.
---@field token string? Used in place of `opencc.proxy_token`, and never saved.
---@field onCall fun(line: string)? Told of each HTTP call and its outcome, never of the token.

---@class opencc.TurtleHooks
---@field onAction fun(action: string, succeeded: boolean, reason: string?)? Called after each action, but no query.
---@field onReport fun(report: opencc.Report)? Called when an order of steps or a program has ended.
---@field onApprove (fun(program: string): boolean)? Whether a program may run. Without this hook, none that asks does.
---@field onConnection fun(failure: opencc.Failure?)? Called when contact is made, with nil, or lost. It must not wait.

---@class opencc.ServeOptions: opencc.TurtleHooks
---@field keepStart boolean? Measure the range from the previous start and not from here, as after a reboot.
---@field onTerminate fun()? Called on Ctrl+T, before the turtle is halted. It must not wait.

---@class opencc.Hooks: opencc.TurtleHooks
---@field onProgress fun(status: opencc.Status)? Called when the agent's activity or text changes.
---@field onQuestion (fun(question: opencc.Question): string?)? Gives option numbers or text. Nil lets the agent decide.
---@field onTerminate fun()? Called on Ctrl+T in place of `stop`, before "Terminated" is thrown again.
---@field onUnsaved fun()? Called each time that the disk refuses the prompt, whose answer a reboot would then lose.

---@class opencc.AskOptions: opencc.Hooks
---@field newSession boolean? Leave the current conversation and start another with this prompt.
---@field act boolean? Let this prompt's agent drive this turtle.

---@class opencc.Answer
---@field reply string
---@field truncated boolean Whether the end of the reply is missing.
---@field repeated true? An earlier call has given this answer already.
---@field sessionId string
---@field sessionUnsaved boolean True if the disk refused the session, which then ends at the next reboot.

---@class opencc.Failure
---@field code string Stable: the proxy's error code, or one of this library's. New ones may appear.
---@field detail string? What the proxy or CraftOS said, or what is wrong with a setting.
---@field setting string? The setting at fault.
---@field problem string? What exactly is wrong, as a key for `advice`.
---@field retryAfter integer? Seconds until a rate limit lifts.
---@field resumable boolean? Contact was lost, so the prompt may be running: `resume` finds out.
---@field oneOff true? Nothing was saved, as `isOneOff` explains, so only this client can resume or stop it.
---@field status integer? The HTTP status, if there was a response.
---@field sessionId string? The session that the prompt went to, if the proxy named it.

-- `require` runs this file among the globals of the program that asked for it.
termination.wrapParallel(_ENV);

local STOPPED_HERE = "Stopped at the turtle with Ctrl+T";

local libopencc = { _VERSION = "0.2.0" };

---A few sentences that tell a player what went wrong and what to do.
---@type fun(failure: opencc.Failure): string
libopencc.advice = advice.forFailure;

---@param options opencc.Options
---@return opencc.Client
function libopencc.new(options)
  assert(type(options) == "table" and options.settings, "expected { http = http, settings = settings }");
  local stored = config.new(options.settings, { url = options.url, token = options.token });

  ---@class opencc.Client
  local client = {};

  ---@return opencc.Link? link
  ---@return opencc.Failure? failure
  local function connect()
    local link, failure = stored.connection();
    if link then
      link.http, link.onCall = options.http, options.onCall;
    end
    return link, failure;
  end

  ---@param failure opencc.Failure?
  ---@return opencc.Failure? failure
  local function markOneOff(failure)
    if failure and stored.isOneOff() then
      failure.oneOff = true;
    end
    return failure;
  end

  ---@generic T
  ---@param action fun(link: opencc.Link, turn: opencc.Turn): T?, opencc.Failure?
  ---@return T? result
  ---@return opencc.Failure? failure
  local function withLastTurn(action)
    local link, failure = connect();
    local turn = stored.turn();
    if not (link and turn) then
      return nil, failure or { code = "no_job" };
    end
    return action(link, turn);
  end

  ---@param turn opencc.Turn
  ---@param hooks opencc.Hooks
  local function keepOrWarn(turn, hooks)
    if not stored.keepTurn(turn) and hooks.onUnsaved then
      hooks.onUnsaved();
    end
  end

  ---Gives the turn its job. The proxy knows a request key that it has seen, and runs nothing again.
  ---@param link opencc.Link
  ---@param turn opencc.Turn
  ---@param hooks opencc.Hooks
  ---@return opencc.Failure? failure
  local function submit(link, turn, hooks)
    if turn.jobId then
      return nil;
    end
    local accepted, failure = job.submit(link, turn, hooks);
    local sessionId = (accepted or failure).sessionId;
    if sessionId and not turn.sessionId then
      stored.keepSession(sessionId);
    end
    if accepted then
      turn.jobId, turn.sessionId = accepted.jobId, sessionId;
      keepOrWarn(turn, hooks);
    end
    return failure;
  end

  ---Keeps only what is needed to fetch the outcome again.
  ---@param turn opencc.Turn
  ---@param collected true?
  ---@return true? kept
  local function settle(turn, collected)
    return (stored.keepTurn({ jobId = turn.jobId, sessionId = turn.sessionId, collected = collected }));
  end

  ---@param link opencc.Link
  ---@param turn opencc.Turn
  ---@param hooks opencc.Hooks
  ---@return opencc.Answer? answer
  ---@return opencc.Failure? failure
  local function collect(link, turn, hooks)
    local status, failure = nil, submit(link, turn, hooks);
    if not failure then
      status, failure = job.follow(link, turn.jobId, hooks);
    end
    if not status then
      if failure.code == "job_lost" then
        stored.keepTurn(nil);
      end
      return nil, failure;
    end
    local kept = settle(turn, true);
    if status.state ~= "done" then
      return nil, { code = status.code or status.state, detail = status.message, sessionId = turn.sessionId };
    end
    return {
      reply = status.reply, truncated = status.truncated, sessionId = turn.sessionId, sessionUnsaved = not kept,
      repeated = turn.collected,
    };
  end

  ---@param link opencc.Link
  ---@param turn opencc.Turn
  ---@param hooks opencc.Hooks
  ---@param keepStart boolean?
  ---@return opencc.Answer? answer
  ---@return opencc.Failure? failure
  local function collectAndDrive(link, turn, hooks, keepStart)
    local driver, shared;
    local function stopBoth()
      if driver then
        driver.close(STOPPED_HERE);
      end
      (hooks.onTerminate or client.stop)();
    end
    return termination.guard(client, stopBoth, function()
      driver, shared = loadDrivers().openForPrompt(link, options.settings, hooks, keepStart);
      if not driver then
        return nil, shared;
      elseif not turn.jobId then
        local failure = job.announce(link, driver, hooks);
        if not failure then
          turn.turtleKey = driver.key;
          keepOrWarn(turn, hooks);
          failure = submit(link, turn, hooks);
        end
        if failure then
          failure.code = failure.code == "busy" and "turtle_busy" or failure.code;
          return nil, failure;
        end
      end
      return driver.run(function() return collect(link, turn, shared); end);
    end);
  end

  ---Ctrl+T leaves the connection open, so the proxy has to be told.
  ---@param link opencc.Link
  ---@param turn opencc.Turn
  ---@param hooks opencc.Hooks
  ---@param keepStart boolean? For a prompt that drives the turtle.
  ---@return opencc.Answer? answer
  ---@return opencc.Failure? failure
  local function collectOrStop(link, turn, hooks, keepStart)
    local answer, failure;
    if turn.act then
      answer, failure = collectAndDrive(link, turn, hooks, keepStart);
    else
      answer, failure = termination.guard(client, hooks.onTerminate or client.stop, function()
        return collect(link, turn, hooks);
      end);
    end
    return answer, markOneOff(failure);
  end

  ---Sends one prompt in the current conversation and waits for the answer.
  ---The same prompt as one whose outcome was never seen is a retry: it gets that outcome, and does not run again.
  ---@param prompt string
  ---@param askOptions opencc.AskOptions?
  ---@return opencc.Answer? answer
  ---@return opencc.Failure? failure
  function client.ask(prompt, askOptions)
    assert(type(prompt) == "string", "the prompt must be a string");
    prompt, askOptions = text.trim(prompt), askOptions or {};
    if prompt == "" then
      return nil, { code = "empty_prompt" };
    end
    local link, misconfigured = connect();
    if not link then
      return nil, misconfigured;
    end

    local previous, sessionId = stored.turn(), stored.sessionId();
    local act = askOptions.act and true or nil;
    if previous and previous.prompt == prompt and previous.sessionId == sessionId and previous.act == act
      and (previous.opensSession or not askOptions.newSession) then
      return collectOrStop(link, previous, askOptions);
    end
    if askOptions.newSession then
      sessionId = nil;
      stored.keepSession(nil);
    end
    local turn = {
      prompt = prompt, requestKey = transport.uniqueKey(), sessionId = sessionId, opensSession = not sessionId,
      act = act,
    };
    keepOrWarn(turn, askOptions);
    local answer, failure = collectOrStop(link, turn, askOptions);
    if not turn.jobId and not failure.resumable then
      -- Refused, perhaps because the previous prompt still runs: that one must stay within reach.
      stored.keepTurn(previous);
    end
    return answer, failure;
  end

  ---Waits for the answer to the latest prompt, even one from before a reboot, or fetches it again.
  ---@param hooks opencc.Hooks?
  ---@return opencc.Answer? answer
  ---@return opencc.Failure? failure
  function client.resume(hooks)
    return withLastTurn(function(link, turn) return collectOrStop(link, turn, hooks or {}, true); end);
  end

  ---Takes orders from whichever conversation is given this turtle, and waits for a proxy that is down.
  ---Ctrl+T halts the turtle between two actions, tells the proxy, then throws "Terminated".
  ---@param serveOptions opencc.ServeOptions?
  ---@return nil
  ---@return opencc.Failure failure Why it cannot serve, or no longer can.
  function client.serve(serveOptions)
    local hooks, driver = serveOptions or {}, nil;
    local link, failure = connect();
    if link then
      driver, failure = loadDrivers().open(link, options.settings, hooks,
        { serving = true, keepStart = hooks.keepStart });
    end
    if not driver then
      return nil, failure;
    end
    return termination.guard(driver, function()
      if hooks.onTerminate then
        hooks.onTerminate();
      end
      driver.close(STOPPED_HERE);
    end, driver.run);
  end

  ---@return opencc.Status? status What has become of the latest prompt.
  ---@return opencc.Failure? failure
  function client.status()
    return withLastTurn(function(link, turn)
      if not turn.jobId then
        return { state = "unsent" };
      end
      return api.status(link, turn.jobId, {});
    end);
  end

  ---Stops the latest prompt. One that may not have arrived is sent first, as only that names its job.
  ---@return opencc.Status? status
  ---@return opencc.Failure? failure
  function client.stop()
    return withLastTurn(function(link, turn)
      local status, failure = nil, submit(link, turn, {});
      if not failure then
        status, failure = job.stop(link, turn.jobId);
      end
      if status and status.state ~= "done" then
        settle(turn);
      elseif failure and not failure.resumable and (not turn.jobId or failure.code == "job_lost") then
        stored.keepTurn(nil);
      end
      return status, markOneOff(failure);
    end);
  end

  ---Tests the address, then the token, then OpenCode, without running a prompt.
  ---@return true? working
  ---@return opencc.Failure? failure
  function client.check()
    local link, failure = connect();
    local health, accepted;
    if link then
      health, failure = api.health(link);
    end
    if health then
      accepted, failure = api.checkToken(link);
    end
    if accepted and health.opencode ~= "up" then
      return nil, { code = "upstream_down" };
    end
    return accepted, failure;
  end

  ---@return string? url The proxy's address.
  ---@return opencc.Failure? failure
  function client.url()
    return stored.address();
  end

  ---@return boolean oneOff Whether `url` or `token` differs from a saved value. Such a client saves nothing.
  function client.isOneOff()
    return stored.isOneOff();
  end

  ---@return string? sessionId The conversation that the next prompt continues.
  function client.sessionId()
    return stored.sessionId();
  end

  ---Makes the next prompt start a new conversation.
  ---@return true? forgotten
  ---@return opencc.Failure? failure
  function client.forgetSession()
    return stored.keepSession(nil);
  end

  ---Checks the given values, then saves all of them or none.
  ---@param values { url: string?, token: string? }
  ---@return true? saved
  ---@return opencc.Failure? failure
  function client.configure(values)
    return stored.save(values);
  end

  return client;
end

return libopencc;
