-- The proxy's routes. What they return is checked, and its text made Latin-1.

local text = require("/apis/opencc/text");
local transport = require("/apis/opencc/transport");

---@class opencc.Question
---@field text string
---@field options { label: string, description: string }[]
---@field multiple boolean Whether several options may be chosen.
---@field refusal string? Why the previous answer to this question was refused.

---@class opencc.Status
---@field state "running"|"waiting"|"done"|"failed"|"stopped"|"unsent"|"reconnecting" The last two are opencc's own.
---@field activity string? The tool at work, or "".
---@field text string? What the agent has written since the previous status.
---@field question opencc.Question?
---@field questionId string?
---@field cursor string?
---@field reply string?
---@field truncated boolean?
---@field nextOffset integer?
---@field code string?
---@field message string?

local STATES = { running = true, waiting = true, done = true, failed = true, stopped = true };

---@param value any
---@return string
local function shown(value)
  return type(value) == "string" and text.fromUtf8(value) or "";
end

---@param value any
---@return string? id Nil unless it is safe in a URL.
local function identifier(value)
  return type(value) == "string" and value:match("^[%w_-]+$") or nil;
end

---@param question table
---@return opencc.Question
local function readQuestion(question)
  local options = {};
  for index, option in ipairs(question.options or {}) do
    options[index] = { label = shown(option.label), description = shown(option.description) };
  end
  return { text = shown(question.text), options = options, multiple = question.multiple == true };
end

---@param body table?
---@param failure opencc.Failure?
---@return opencc.Status? status
---@return opencc.Failure? failure
local function readStatus(body, failure)
  if not body then
    return nil, failure;
  elseif not STATES[body.state] or (body.state == "done" and type(body.reply) ~= "string") then
    return nil, { code = "bad_response" };
  end
  return {
    state = body.state,
    cursor = identifier(body.cursor),
    activity = shown(body.activity),
    text = shown(body.text),
    questionId = body.questionId,
    question = type(body.question) == "table" and readQuestion(body.question) or nil,
    reply = shown(body.reply),
    truncated = body.truncated == true,
    nextOffset = tonumber(body.nextOffset or ""),
    code = identifier(body.code),
    message = shown(body.message),
  };
end

local api = {};

---CraftOS says "Could not connect" both of a closed port and of one that speaks plain HTTP. To tell them apart, this
---asks the same port for its health in plain HTTP, without the token.
---@param link opencc.Link
---@param failure opencc.Failure?
---@return opencc.Failure? failure The same one, unless the proxy answered there.
function api.diagnoseTls(link, failure)
  if not (failure and failure.code == "unreachable" and link.url:lower():find("^https://[^/]+:%d")) then
    return failure;
  end
  local plain = { http = link.http, onCall = link.onCall, url = "http" .. link.url:sub(#"https" + 1) };
  local body, refusal = transport.call(plain, { path = "/health", anonymous = true });
  if (body and body.proxy == "ok") or (refusal and refusal.code == "not_found") then
    return { code = "tls_failed", problem = "plain_port" };
  end
  return failure;
end

---Sends no token, so it is safe with an address that is only a guess.
---@param link opencc.Link
---@return { opencode: string }? health
---@return opencc.Failure? failure
function api.health(link)
  local body, failure = transport.call(link, { path = "/health", anonymous = true });
  if body and body.proxy ~= "ok" then
    return nil, { code = "bad_response" };
  end
  return body, api.diagnoseTls(link, failure);
end

---Asks for a job that cannot exist: only a good token gets as far as "not found".
---@param link opencc.Link
---@return true? accepted
---@return opencc.Failure? failure
function api.checkToken(link)
  local _, failure = transport.call(link, { path = "/ask/check/status" });
  if failure and failure.code == "not_found" then
    return true;
  end
  return nil, failure or { code = "bad_response" };
end

---@param link opencc.Link
---@param turn opencc.Turn
---@return { jobId: string, sessionId: string }? job
---@return opencc.Failure? failure
function api.submit(link, turn)
  local body, failure = transport.call(link, { path = "/ask", query = "async=1", payload = {
    prompt = turn.prompt,
    sessionId = turn.sessionId,
    turtleId = tostring(os.getComputerID()),
    requestKey = turn.requestKey,
    turtleKey = turn.turtleKey,
    charset = "latin1",
  } });
  if body and not (identifier(body.jobId) and type(body.sessionId) == "string") then
    return nil, { code = "bad_response" };
  end
  return body, failure;
end

---@param link opencc.Link
---@param jobId string
---@param query { wait: integer?, cursor: string?, offset: integer? }
---@return opencc.Status? status
---@return opencc.Failure? failure
function api.status(link, jobId, query)
  local status, failure = readStatus(transport.call(link, {
    path = "/ask/" .. jobId .. "/status",
    query = ("wait=%d&cursor=%s&offset=%d"):format(query.wait or 0, query.cursor or "", query.offset or 0),
    wait = query.wait,
  }));
  return status, failure and failure.code == "not_found" and { code = "job_lost", status = 404 } or failure;
end

---@param link opencc.Link
---@param jobId string
---@return opencc.Status? status
---@return opencc.Failure? failure
function api.stop(link, jobId)
  local status, failure = readStatus(transport.call(link, { path = "/ask/" .. jobId .. "/stop", payload = {} }));
  return status, failure and failure.code == "not_found" and { code = "job_lost", status = 404 } or failure;
end

---@param link opencc.Link
---@param jobId string
---@param questionId string
---@param answer string
---@return opencc.Status? status
---@return opencc.Failure? failure
function api.answer(link, jobId, questionId, answer)
  return readStatus(transport.call(link, {
    path = "/ask/" .. jobId .. "/answer", payload = { questionId = questionId, answers = { answer } },
  }));
end

---@param link opencc.Link
---@param payload table The turtle's state, and its report on the latest order.
---@param wait integer
---@return { order: opencc.Order?, stop: integer? }? answer
---@return opencc.Failure? failure
function api.sync(link, payload, wait)
  local body, failure = transport.call(link, {
    path = "/turtle/sync", query = "wait=" .. wait, payload = payload, wait = wait,
  });
  return body, failure and failure.code == "not_found" and { code = "actions_off", status = 404 } or failure;
end

return api;
