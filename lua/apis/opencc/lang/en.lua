-- With its command, each piece of advice must fit a turtle's 39x13 screen.

local SLOW = "The agent is slow: no answer in time.\nIt may still be working. To wait again, run opencc --resume";
local NO_RESUME = "A prompt with its own --url or --token cannot be resumed.";
local SLOW_ONE_OFF = "The agent is slow: no answer in time.\nIt may still be working.\n" .. NO_RESUME;
local SET_URL = "Run: opencc --url https://HOST";
local SET_TOKEN = "Run: opencc --token TOKEN";

return {
  usage = [[
Usage: opencc [options] [prompt]
 --new        start a new chat
 --resume --status --stop  last prompt
 --act, --serve  drive this turtle
 --check      test the connection
 --url URL, --token TOKEN
    alone: saved; with a prompt: once
 --no-pager --verbose --help --version
Settings: opencc.lang, opencc.timeout
More: help opencc]],
  see_help = "See: opencc --help",
  needs_value = "%s needs a value.",
  unknown_option = "Unknown option %s.",
  late_option = "Put %s before the prompt. If it is part of the prompt, start with: opencc --",
  stands_alone = "%s goes without a prompt or another action.",

  prompt = "Prompt: ",
  saved = "Saved.",
  new_chat = "The next prompt starts a new chat.",
  waiting = "Waiting for the agent...",
  using = "Using %s...",
  approval = "Waiting for the admin's approval...",
  reconnecting = "Reconnecting...",
  stopping = "Stopping the agent...",
  not_stopped = "The agent may still be working.\nTo try again, run opencc --stop",
  no_text = "(The agent gave no text.)",
  cut_short = "(This reply was cut short.)",
  shown_before = "(This answer was shown before.)",
  turn_unsaved = "The disk is full: a reboot now would lose this answer.",
  more = "Enter: more, q: quit ",
  pick_one = "Type a number, or your own answer.",
  pick_many = "Type numbers, or your own answer.",
  answer = "Answer: ",
  answer_refused = "That answer was refused. (%s)",
  proxy = "Proxy: %s",
  chat = "Chat: %s",
  all_well = "All is well: HTTP, the address, the token and OpenCode.",
  unfinished = "opencc: a prompt is unanswered.\nRun: opencc --resume",
  state_unsent = "The last prompt may not have arrived.\nRun: opencc --resume",
  state_running = "The agent is working.",
  state_waiting = "The agent waits for an answer.\nRun: opencc --resume",
  state_done = "The agent has answered.\nRun: opencc --resume",
  state_failed = "The agent failed.\nFor the reason, run opencc --resume",
  state_stopped = "The agent is stopped.",

  serving = "Taking orders. Ctrl+T stops.",
  serve_once = "It will not serve again after a reboot.",
  serve_retrying = "%s\nTrying again. Ctrl+T stops.",
  serve_stopping = "Stopping the turtle...",
  serve_stopped = "No longer taking orders.",
  program_intro = "The agent wants to run this program:",
  program_ask = "Run it? (y/n) ",
  action_failed = "%s: %s",
  order_done = "Order done.",
  order_failed = "Order failed: %s",
  order_stopped = "Order stopped.",
  order_refused = "The program was not run.",

  ask_url = "Type the proxy's address, with its path if it has one.",
  url = "Address: ",
  token = "Token: ",
  token_refused = "The proxy refused that token.",
  setup_left = "opencc is copied but not set up.\nRun the installer again.",
  installed = "opencc %s is ready.\nTry: opencc hello",

  setting_missing = "is not set",
  setting_scheme = "must start with https:// or http://, then a host",
  setting_url_characters = "cannot hold a space, an accent, ? or #",
  setting_number = "was stored as a number, not as text",
  setting_not_text = "was not stored as text",
  setting_token_characters = "cannot hold an accent or a control character",
  setting_seconds = "must be a number of seconds, 1 or more",
  setting_count = "must be a whole number, from 0 to a billion",
  ["opencc.range"] = "Run: set opencc.range 64",
  ["opencc.fuel_reserve"] = "Run: set opencc.fuel_reserve 0",
  ["opencc.max_actions"] = "Run: set opencc.max_actions 1000",
  ["opencc.proxy_url"] = SET_URL,
  ["opencc.proxy_token"] = SET_TOKEN,
  ["opencc.timeout"] = "Run: set opencc.timeout 3600",

  refused = "The proxy refused the prompt.",
  nothing_saved = "Could not write /.settings. Nothing was changed.\nFree some disk space.",
  plain_port = "No secure connection to the proxy: that port speaks plain HTTP.\n"
    .. "Use the reverse proxy's address, or http:// on the same machine.",
  retry_after = "(Try again in %d s.)",
  failures = {
    empty_prompt = "The prompt is empty: nothing was sent.\nTry: opencc hello",
    no_job = "No prompt was sent from here yet.",
    job_lost = "The proxy no longer has that prompt.\nAsk again.",
    save_failed = "Could not write /.settings, so the change ends at the next reboot.\nFree some disk space.",
    insecure_url = "Plain HTTP is refused beyond localhost: others could read the token.\n"
      .. "Use https://, or run:\nset opencc.allow_http true",
    http_disabled = "HTTP is disabled on this server.\nAsk its admin to set http.enabled in computercraft-server.toml.",
    blocked = "This server's http.rules block the proxy's address.\n"
      .. "Ask its admin to allow it in computercraft-server.toml, above the rule that denies $private.",
    bad_url = "CraftOS cannot read the proxy's address.\n" .. SET_URL,
    unknown_host = "The proxy's host name was not found.\nCheck the spelling of opencc.proxy_url.",
    tls_failed = "No secure connection to the proxy.\n"
      .. "It needs HTTPS on that port, with a certificate that the Minecraft server trusts.",
    unreachable = "Cannot reach the proxy.\nCheck opencc.proxy_url, and that ocbridge is running.",
    no_response = "The proxy does not answer.\nCheck opencc.proxy_url, and the firewall in front of it.",
    proxy_down = "The web server cannot reach ocbridge.\nAsk the proxy's owner to start it.",
    redirected = "The proxy's address redirects elsewhere.\n"
      .. "Set opencc.proxy_url to the final address, often the https:// one.",
    bad_response = "That answer is not from an ocbridge proxy.\nCheck opencc.proxy_url.",
    timeout = SLOW,
    not_a_turtle = "Only a turtle can take orders.\nRun opencc without --act or --serve",
    actions_off = "This proxy does not drive turtles.\nAsk its owner to set TURTLE_ACTIONS=on, or to upgrade ocbridge.",
    journal_failed = "The disk is full, so the turtle cannot note its orders.\nFree some disk space.",
    turtle_busy = "The agent or this turtle is busy; this prompt did not run.",

    invalid_request = "The proxy refused the request.",
    unauthorized = "The proxy refused the token.\nGet it from the proxy's owner.\n" .. SET_TOKEN,
    not_found = "The proxy has nothing at that path.\nCheck what follows the host in opencc.proxy_url.",
    busy = "The agent is still on your last prompt; this one did not run.\nRun opencc --resume, --stop or --new",
    stopped = "The agent was stopped before it answered.\nAsk again if you still need it.",
    session_expired = "This conversation is lost.\nTo start another, run opencc --new",
    prompt_too_long = "The prompt is too long.\nShorten it, or send it in parts.",
    rate_limited = "Too many prompts.\nWait, then ask again.",
    internal_error = "The proxy failed.\nAsk its owner to read the ocbridge log.",
    upstream_down = "The proxy is up but its agent is down.\nAsk the proxy's owner to check OpenCode.",
    agent_failed = "The agent failed to answer.\n"
      .. "Ask again. If it keeps failing, the proxy's owner should check the model and its login.",
    upstream_timeout = SLOW,
  },
  then_resume = "Then run opencc --resume",

  one_off = {
    then_resume = "It may have run. " .. NO_RESUME,
    timeout = SLOW_ONE_OFF,
    upstream_timeout = SLOW_ONE_OFF,
    busy = "The agent is still on your last prompt; this one did not run.",
    session_expired = "This conversation is lost.",
    not_stopped = "The agent may still be working.",
    state_done = "The agent had already answered.",
    state_failed = "The agent failed.",
  },
};
