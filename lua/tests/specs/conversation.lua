local check = require("check");
local fixture = require("fixture");
local test, equal, contains, answer = check.test, check.equal, check.contains, fixture.answer;

test("a prompt is posted as JSON with the token, and only the reply stays on screen", function()
  local turtle = fixture.configured();
  turtle.expect(answer("Hi."));
  equal(turtle.output("opencc hello   there"), "Hi.");
  equal(turtle.succeeded, true);
  local request, sent = turtle.requests[1], turtle.sent(1);
  equal({ request.method, request.address.origin, request.address.target:match("^[^?]*") },
    { "POST", fixture.URL, "/ask" });
  equal(request.headers.authorization, "Bearer occ_secret");
  equal(request.headers["content-type"], "application/json");
  equal(sent, { prompt = "hello there", turtleId = "7", charset = "latin1", requestKey = assert(sent.requestKey) });
end);

test("the screen shows that a prompt is under way", function()
  local turtle = fixture.configured();
  turtle.expect(answer("Hi.", nil, 15));
  turtle.type("opencc hello", 14);
  equal(turtle.screen.cursorLine(), "Waiting for the agent...");
end);

test("with no argument the prompt is read, quotes and all, and trimmed", function()
  local turtle = fixture.configured();
  turtle.expect(answer("Hi."));
  turtle.type("opencc");
  equal(turtle.output('  say "--new"  twice \194\160'), "Hi.");
  equal(turtle.sent(1).prompt, 'say "--new"  twice');
end);

test("an empty prompt is refused, and costs neither a request nor the conversation", function()
  local turtle = fixture.configured();
  turtle.type("set opencc.session_id ses_1");
  turtle.type("opencc");
  for _, line in ipairs({ "   ", 'opencc ""', 'opencc --new " "', "opencc --" }) do
    contains(turtle.sentences(line), "The prompt is empty");
    equal(turtle.succeeded, false);
  end
  equal({ #turtle.requests, turtle.setting("session_id") }, { 0, "ses_1" });
end);

test("the conversation goes on after a reboot, under a new request key", function()
  local turtle = fixture.configured();
  turtle.expect(answer("One.", "ses_a"));
  turtle.expect(answer("Two.", "ses_a"));
  turtle.type("opencc one");
  turtle.reboot();
  equal(turtle.output("opencc two"), "Two.");
  equal(turtle.sent(2).sessionId, "ses_a");
  assert(turtle.sent(1).requestKey ~= turtle.sent(2).requestKey);
end);

test("--new alone forgets the conversation for good, offline", function()
  local turtle = fixture.configured();
  turtle.type("set opencc.session_id ses_old");
  equal(turtle.output("opencc --new"), "The next prompt starts a new chat.");
  turtle.reboot();
  equal({ #turtle.requests, turtle.setting("session_id") }, { 0 });
end);

test("--new with a prompt starts another conversation", function()
  local turtle = fixture.configured();
  turtle.type("set opencc.session_id ses_old");
  turtle.expect(answer("Hi.", "ses_new"));
  turtle.type("opencc --new hello");
  equal(turtle.sent(1).sessionId, nil);
  equal(turtle.setting("session_id"), "ses_new");
end);

test("a lost session is never silently replaced", function()
  local turtle = fixture.configured();
  turtle.type("set opencc.session_id ses_old");
  turtle.expect(fixture.refusal(410, "session_expired", { sessionId = "ses_other" }));
  contains(turtle.sentences("opencc hello"), "run opencc --new");
  equal({ #turtle.requests, turtle.setting("session_id") }, { 1, "ses_old" });
end);

test("the session named by a first prompt's error is saved", function()
  local turtle = fixture.configured();
  turtle.expect(fixture.refusal(502, "agent_failed", { sessionId = "ses_slow" }));
  turtle.type("opencc hello");
  turtle.reboot();
  equal(turtle.setting("session_id"), "ses_slow");
end);

test("another program can ask through the library, with its own http and settings", function()
  local turtle = fixture.installed();
  turtle.expect(answer("Voilà.", "ses_lib"));
  turtle.expect(fixture.refusal(409, "busy", { message = "Occupé." }));
  local result, failure, values, calls = turtle.evaluate([[
    local values, calls = { ["opencc.proxy_url"] = "https://own.example", ["opencc.proxy_token"] = "occ_own" }, 0;
    local client = require("/apis/libopencc").new({
      http = { get = http.get, post = function(request) calls = calls + 1; return http.post(request); end },
      settings = {
        get = function(name) return values[name]; end,
        unset = function(name) values[name] = nil; end,
        set = function(name, value) values[name] = value; end,
        save = function() return true; end,
      },
    });
    return client.ask("two\nlines"), select(2, client.ask("again")), values, calls;
  ]]);
  equal(result, { reply = "Voil\224.", sessionId = "ses_lib", truncated = false, sessionUnsaved = false });
  equal(failure, { code = "busy", status = 409, detail = "Occup\233." });
  equal({ calls, values["opencc.session_id"], turtle.setting("session_id") }, { 2, "ses_lib" });
  equal(turtle.sent(1).prompt, "two\nlines");
end);
