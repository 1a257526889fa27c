-- One prompt's life at the proxy: submitted, followed, perhaps stopped. Every call here is safe to repeat.

local api = require("/apis/opencc/api");

local POLL_SECONDS = 20;
-- A streaming agent has news many times a second, and each poll is a new connection from the Minecraft server.
local PAUSE_BETWEEN_POLLS = 0.5;
local PAUSE_BEFORE_RETRY = 1;
local SUBMIT_PATIENCE = 2;
-- Enough for the daemon to restart.
local POLL_PATIENCE = 120;
local STOP_PATIENCE = 10;
local LONGEST_REPLY = 100000;
local NOBODY_THERE = "Nobody is here to answer. Use your own judgement.";

-- After these, nobody knows whether the proxy got the request.
local LOST_CONTACT = { unreachable = true, no_response = true, proxy_down = true };

local job = {};

---@return number seconds
local function now()
  return os.epoch("utc") / 1000;
end

---@generic T
---@param link opencc.Link
---@param patience number Seconds, counted from the first failure.
---@param hooks opencc.Hooks
---@param call fun(): T?, opencc.Failure?
---@return T? result
---@return opencc.Failure? failure
local function persist(link, patience, hooks, call)
  local result, failure = call();
  local limit = now() + patience;
  while failure and LOST_CONTACT[failure.code] and now() < limit do
    if hooks.onProgress then
      hooks.onProgress({ state = "reconnecting" });
    end
    sleep(PAUSE_BEFORE_RETRY);
    result, failure = call();
  end
  failure = api.diagnoseTls(link, failure);
  if failure and LOST_CONTACT[failure.code] then
    failure.resumable = true;
  end
  return result, failure;
end

---@param status opencc.Status
---@return boolean
function job.hasEnded(status)
  return status.state ~= "running" and status.state ~= "waiting";
end

---@param link opencc.Link
---@param turn opencc.Turn
---@param hooks opencc.Hooks
---@return { jobId: string, sessionId: string }? accepted
---@return opencc.Failure? failure
function job.submit(link, turn, hooks)
  return persist(link, SUBMIT_PATIENCE, hooks, function() return api.submit(link, turn); end);
end

---Makes the turtle known to the proxy, which a prompt that drives it needs first.
---@param link opencc.Link
---@param driver opencc.Driver
---@param hooks opencc.Hooks
---@return opencc.Failure? failure
function job.announce(link, driver, hooks)
  local _, failure = persist(link, SUBMIT_PATIENCE, hooks, driver.announce);
  return failure;
end

---@param link opencc.Link
---@param jobId string
---@param status opencc.Status
---@param hooks opencc.Hooks
---@return opencc.Failure? failure
local function answerQuestion(link, jobId, status, hooks)
  while true do
    local answer = hooks.onQuestion and hooks.onQuestion(status.question) or NOBODY_THERE;
    local function send()
      return api.answer(link, jobId, status.questionId, tostring(answer));
    end
    local _, failure = persist(link, POLL_PATIENCE, hooks, send);
    -- An answer counts towards the token's limit, and the turn is still open.
    while failure and failure.code == "rate_limited" do
      sleep(failure.retryAfter or PAUSE_BEFORE_RETRY);
      _, failure = persist(link, POLL_PATIENCE, hooks, send);
    end
    -- Not found: it was answered meanwhile, by the admin or by a call whose response was lost.
    if not failure or failure.code == "not_found" then
      return nil;
    elseif failure.code ~= "invalid_request" or answer == NOBODY_THERE then
      return failure;
    end
    status.question.refusal = failure.detail or "";
  end
end

---Fetches the pages after the first. If one fails, the reply stays marked as truncated.
---@param link opencc.Link
---@param jobId string
---@param status opencc.Status
---@return opencc.Status
local function withWholeReply(link, jobId, status)
  while status.nextOffset and #status.reply < LONGEST_REPLY do
    local page = api.status(link, jobId, { offset = status.nextOffset });
    if not page or page.reply == "" then
      break;
    end
    page.reply = status.reply .. page.reply;
    status = page;
  end
  return status;
end

---@param link opencc.Link
---@param jobId string
---@param hooks opencc.Hooks
---@return opencc.Status? ended
---@return opencc.Failure? failure
function job.follow(link, jobId, hooks)
  local deadline, cursor = now() + link.timeout, nil;
  while now() < deadline do
    local wait = cursor and math.min(POLL_SECONDS, math.ceil(deadline - now())) or 0;
    local status, failure = persist(link, math.min(POLL_PATIENCE, deadline - now()), hooks, function()
      return api.status(link, jobId, { wait = wait, cursor = cursor });
    end);
    if not status then
      return nil, failure;
    elseif job.hasEnded(status) then
      return withWholeReply(link, jobId, status);
    elseif status.question then
      failure = answerQuestion(link, jobId, status, hooks);
      if failure then
        return nil, failure;
      end
      -- The time that a player takes to answer is not the agent's.
      deadline = now() + link.timeout;
    elseif hooks.onProgress then
      hooks.onProgress(status);
    end
    cursor = status.cursor;
    sleep(PAUSE_BETWEEN_POLLS);
  end
  return nil, { code = "timeout" };
end

---Waits a little for the end, so that the next prompt does not find the agent busy.
---@param link opencc.Link
---@param jobId string
---@return opencc.Status? status
---@return opencc.Failure? failure
function job.stop(link, jobId)
  local status, failure = persist(link, SUBMIT_PATIENCE, {}, function() return api.stop(link, jobId); end);
  local limit = now() + STOP_PATIENCE;
  while status and not job.hasEnded(status) and now() < limit do
    status, failure = api.status(link, jobId, { wait = math.ceil(limit - now()), cursor = status.cursor });
  end
  return status, failure;
end

return job;
