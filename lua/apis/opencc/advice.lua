-- What to tell a player about each failure. With its command, each must fit a turtle's 39x13 screen.

local SLOW = "The agent is slow: no answer in time.\n"
  .. "Your prompt may still be running, and was not sent again. Wait a little, then ask for less at once.";

local CURE_BY_SETTING = {
  ["opencc.proxy_url"] = "Run: opencc --url https://HOST",
  ["opencc.proxy_token"] = "Run: opencc --token TOKEN",
  ["opencc.timeout"] = "Run: set opencc.timeout 60",
};

local BY_CODE = {
  empty_prompt = "The prompt is empty: nothing was sent.\nTry: opencc hello",
  save_failed = "Could not write /.settings, so the change ends at the next reboot.\nFree some disk space.",
  http_disabled = "HTTP is disabled on this server.\nAsk its admin to set http.enabled in computercraft-server.toml.",
  blocked = "This server's http.rules block the proxy's address.\n"
    .. "Ask its admin to allow it in computercraft-server.toml, above the rule that denies $private.",
  bad_url = "CraftOS cannot read the proxy's address.\n" .. CURE_BY_SETTING["opencc.proxy_url"],
  unknown_host = "The proxy's host name was not found.\nCheck the spelling of opencc.proxy_url.",
  tls_failed = "No secure connection to the proxy.\n"
    .. "It needs HTTPS on that port, with a certificate that the Minecraft server trusts.",
  unreachable = "Cannot reach the proxy.\nCheck opencc.proxy_url, and that ocbridge is running. "
    .. "If the connection was cut midway, your prompt may have run.",
  proxy_down = "The web server cannot reach ocbridge.\nAsk the proxy's owner to start it.",
  redirected = "The proxy's address redirects elsewhere.\n"
    .. "Set opencc.proxy_url to the final address, often the https:// one.",
  bad_response = "That answer is not from an ocbridge proxy.\nCheck opencc.proxy_url.",
  timeout = SLOW,

  invalid_request = "The proxy refused the request.",
  unauthorized = "The proxy refused the token.\nGet it from the proxy's owner.\n"
    .. CURE_BY_SETTING["opencc.proxy_token"],
  not_found = "The proxy has nothing at that path.\nCheck what follows the host in opencc.proxy_url.",
  busy = "The agent is still on your last prompt; this one did not run.\nWait, or run opencc --new",
  stopped = "The agent was stopped before it answered.\nAsk again if you still need it.",
  session_expired = "This conversation is lost.\nTo start another, run opencc --new",
  prompt_too_long = "The prompt is too long.\nShorten it, or send it in parts.",
  rate_limited = "Too many prompts.\nWait a minute, then ask again.",
  internal_error = "The proxy failed.\nAsk its owner to read the ocbridge log.",
  upstream_down = "The proxy is up but its agent is down.\nAsk the proxy's owner to check OpenCode.",
  agent_failed = "The agent failed to answer.\n"
    .. "Ask again. If it keeps failing, the proxy's owner should check the model and its login.",
  upstream_timeout = SLOW,
};

-- Elsewhere the detail would only repeat the advice.
local DETAIL_HELPS = { invalid_request = true, prompt_too_long = true, agent_failed = true, unreachable = true };

local advice = {};

---@param failure opencc.Failure
---@return string
function advice.forFailure(failure)
  if failure.setting then
    return ("%s %s.\n%s"):format(failure.setting, failure.detail or "is not set", CURE_BY_SETTING[failure.setting]);
  end
  local known = BY_CODE[failure.code];
  local sentences = known or "The proxy refused the prompt.";
  if failure.detail and (not known or DETAIL_HELPS[failure.code]) then
    return ("%s\n(%s)"):format(sentences, failure.detail);
  end
  if failure.status and (not known or failure.code == "bad_response") then
    return ("%s\n(HTTP %d)"):format(sentences, failure.status);
  end
  return sentences;
end

return advice;
