-- Talks to an OpenCode agent through the ocbridge proxy. This file is the public API; /apis/opencc/ is not.
--
--   local client = require("/apis/libopencc").new({ http = http, settings = settings });
--   local answer, failure = client.ask("hello");
--
-- Every string that goes in or comes out is Latin-1, as on the keyboard and the screen.

local advice = require("/apis/opencc/advice");
local config = require("/apis/opencc/config");
local text = require("/apis/opencc/text");
local transport = require("/apis/opencc/transport");

---@class opencc.Options
---@field http table? CraftOS's `http`, which is nil on a server that disables it.
---@field settings table CraftOS's `settings`.
---@field url string? Used in place of `opencc.proxy_url`, and never saved.
---@field token string? Used in place of `opencc.proxy_token`, and never saved.

---@class opencc.AskOptions
---@field newSession boolean? Leave the current conversation and start another with this prompt.

---@class opencc.Answer
---@field reply string
---@field truncated boolean Whether the proxy cut the reply short.
---@field sessionId string
---@field sessionUnsaved boolean True if the disk refused the session, which then ends at the next reboot.

---@class opencc.Failure
---@field code string Stable: the proxy's error code, or one of this library's. New ones may appear.
---@field detail string? What the proxy or CraftOS said, or what is wrong with a setting.
---@field setting string? The setting at fault.
---@field status integer? The HTTP status, if there was a response.
---@field sessionId string? The session that the prompt went to, if the proxy named it.

local libopencc = { _VERSION = "0.1.0" };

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

  ---Sends one prompt in the current conversation and waits for the answer. A prompt is never sent twice.
  ---@param prompt string
  ---@param askOptions opencc.AskOptions?
  ---@return opencc.Answer? answer
  ---@return opencc.Failure? failure
  function client.ask(prompt, askOptions)
    assert(type(prompt) == "string", "the prompt must be a string");
    prompt = text.trim(prompt);
    if prompt == "" then
      return nil, { code = "empty_prompt" };
    end
    local connection, misconfigured = stored.connection();
    if not connection then
      return nil, misconfigured;
    end

    if askOptions and askOptions.newSession then
      stored.keepSession(nil);
    end
    local sessionId = stored.sessionId();
    local body, failure = transport.post(options.http, connection, "/ask", {
      prompt = prompt,
      sessionId = sessionId,
      turtleId = tostring(os.getComputerID()),
      requestKey = transport.uniqueKey(),
      charset = "latin1",
    });
    if not body then
      if failure.sessionId and not sessionId then
        stored.keepSession(failure.sessionId);
      end
      return nil, failure;
    end
    if type(body.reply) ~= "string" or type(body.sessionId) ~= "string" then
      return nil, { code = "bad_response" };
    end
    return {
      reply = text.fromUtf8(body.reply),
      truncated = body.truncated == true,
      sessionId = body.sessionId,
      sessionUnsaved = body.sessionId ~= sessionId and not stored.keepSession(body.sessionId),
    };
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
