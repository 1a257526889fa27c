local check = require("check");
local fixture = require("fixture");
local test, equal, contains = check.test, check.equal, check.contains;
local accepted, status, done, refusal = fixture.accepted, fixture.status, fixture.done, fixture.refusal;

local CUT = { failure = "Could not connect" };
local SILENCE = { after = 1000 };
local SUBMIT, POLL, STOP = "POST /ask", "GET /ask/job_1/status", "POST /ask/job_1/stop";

local function asking(multiple)
  return status("waiting", { questionId = "q-0", question = {
    text = "Colour?", multiple = multiple,
    options = { { label = "Red", description = "" }, { label = "Blue", description = "fonc\233" } },
  } });
end

local function inMidTurn()
  local turtle = fixture.configured();
  turtle.expect(accepted(), status("running"), SILENCE);
  turtle.type("opencc dig", 5);
  return turtle;
end

test("a turn of ten minutes is followed, each poll under its own URL", function()
  local turtle = fixture.configured();
  turtle.expect(accepted(), status("running"), fixture.times(30, status("running", {}, 20)), done("Late."));
  equal(turtle.output("opencc hello"), "Late.");
  assert(turtle.globals.os.clock() > 600);
  contains(turtle.requests[3].address.target, "wait=20&cursor=c-0-0");
  assert(turtle.requests[3].address.target ~= turtle.requests[4].address.target);
end);

test("one row shows the tool, the text so far, a wait for approval and lost contact", function()
  for expected, outcomes in pairs({
    ["Using read..."] = { status("running", { activity = "read" }) },
    ["d\233j\224 vu"] = { status("running", { text = "d\233j\224\n" }), status("running", { text = "vu" }) },
    ["Waiting for the admin's approval..."] = { status("waiting") },
    ["Reconnecting..."] = { CUT },
  }) do
    local turtle = fixture.configured();
    turtle.expect(accepted(), outcomes, SILENCE);
    turtle.type("opencc hello", 5);
    equal(turtle.screen.cursorLine(), expected);
  end
end);

test("a lost submission is repeated under the same key, and a lost poll is repeated", function()
  local turtle = fixture.configured();
  turtle.expect(CUT, accepted(), fixture.times(30, CUT), { status = 502 }, done("Hi."));
  equal(turtle.output("opencc hello"), "Hi.");
  equal(turtle.sent(2), turtle.sent(1));
end);

for _, line in ipairs({ "opencc --resume", "opencc l'été", "opencc --new l'été" }) do
  test("after a reboot during submission, the same request is sent by: " .. line, function()
    local turtle = fixture.configured();
    turtle.expect(SILENCE, fixture.answer("Hi."));
    turtle.type("opencc l'été", 1);
    turtle.reboot();
    contains(turtle.sentences("opencc --status"), "may not have arrived");
    equal(turtle.output(line), "Hi.");
    equal({ turtle.sent(2), turtle.setting("session_id") }, { turtle.sent(1), "ses_1" });
  end);
end

for _, line in ipairs({ "opencc --resume", "opencc dig" }) do
  test("after a reboot in mid-turn, nothing is submitted by: " .. line, function()
    local turtle = inMidTurn();
    turtle.reboot();
    contains(turtle.everything(), "Run: opencc --resume");
    turtle.expect(done("Dug."));
    equal(turtle.output(line), "Dug.");
    equal(turtle.calls(), { SUBMIT, POLL, POLL, POLL });
    turtle.reboot();
    equal(turtle.everything(), "");
  end);
end

test("once answered, the same prompt is a new one, and --resume shows the answer again", function()
  local turtle = fixture.configured();
  turtle.expect(fixture.answer("One."), fixture.answer("Two."), done("Two."));
  turtle.type("opencc dig");
  turtle.type("opencc dig");
  assert(turtle.sent(1).requestKey ~= turtle.sent(2).requestKey);
  equal(turtle.output("opencc --resume"), "Two.\n(This answer was shown before.)");
end);

test("a prompt refused as busy leaves the running one within reach", function()
  local turtle = inMidTurn();
  turtle.reboot();
  turtle.expect(refusal(409, "busy"), status("running", { activity = "grep" }), status("stopped"));
  turtle.type("opencc other");
  contains(turtle.sentences("opencc --status"), "Chat: ses_1 The agent is working. Using grep...");
  equal(turtle.output("opencc --stop"), "The agent is stopped.");
  equal({ turtle.succeeded, turtle.calls()[6] }, { true, STOP });
end);

test("with no job, or one that the proxy forgot, each action says so", function()
  local turtle = fixture.configured();
  for _, action in ipairs({ "--resume", "--stop", "--status" }) do
    contains(turtle.sentences("opencc " .. action), "No prompt was sent");
  end
  turtle.expect(accepted(), refusal(404, "not_found"));
  contains(turtle.sentences("opencc hello"), "no longer has that prompt");
  equal(turtle.setting("turn"), nil);
end);

test("opencc.timeout ends the wait but not the turn", function()
  local turtle = fixture.configured();
  turtle.type("set opencc.timeout 5");
  turtle.expect(accepted(), status("running"), status("running", {}, 5), done("Late."));
  contains(turtle.sentences("opencc hello"), "The agent is slow");
  contains(turtle.requests[3].address.target, "wait=5&");
  equal(turtle.output("opencc --resume"), "Late.");
end);

test("a turn that fails or is stopped elsewhere gets advice", function()
  local turtle = fixture.configured();
  turtle.expect(accepted(), status("failed", { code = "agent_failed", message = "No credit." }));
  contains(turtle.sentences("opencc hello"), "(No credit.)");
  turtle.expect(accepted(), status("stopped"));
  contains(turtle.sentences("opencc hello"), "was stopped");
end);

test("Ctrl+T stops the agent and waits for its end", function()
  local turtle = inMidTurn();
  turtle.expect(status("running"), status("stopped"));
  turtle.terminate();
  equal({ turtle.succeeded, turtle.everything():match("> opencc dig (.*)") }, { false, "The agent is stopped." });
  equal(turtle.calls(), { SUBMIT, POLL, POLL, STOP, POLL });
end);

test("Ctrl+T before the job is known finds it by its key", function()
  local turtle = fixture.configured();
  turtle.expect(SILENCE, accepted(), status("stopped"));
  turtle.type("opencc dig", 1);
  turtle.terminate();
  equal({ turtle.calls(), turtle.sent(2) }, { { SUBMIT, SUBMIT, STOP }, turtle.sent(1) });
end);

test("an answer that came in spite of a stop is not said to have been shown", function()
  local turtle = inMidTurn();
  turtle.expect(status("running"), status("running", {}, 10), done("Dug."));
  turtle.terminate();
  equal(turtle.output("opencc --resume"), "Dug.");
end);

test("Ctrl+T admits that it could not reach the proxy", function()
  local turtle = inMidTurn();
  turtle.expect(fixture.times(3, CUT));
  turtle.terminate();
  contains(turtle.everything(), "may still be working");
end);

test("Ctrl+T in another program stops the agent too, and ends that program", function()
  local turtle = fixture.configured();
  turtle.drive.write("own.lua", 'require("/apis/libopencc").new({ http = http, settings = settings }).ask("dig")');
  turtle.expect(accepted(), SILENCE, status("stopped"));
  turtle.type("own", 1);
  turtle.terminate();
  equal({ turtle.calls()[3], turtle.everything():match("%S+$") }, { STOP, "Terminated" });
end);

test("a question is answered at the prompt, again if refused, however long that takes", function()
  local turtle = fixture.configured();
  turtle.expect(accepted(), asking(false), refusal(400, "invalid_request"), status("running"), done("Blue it is."));
  equal(turtle.output("opencc paint", 4000), "Colour?\n1. Red\n2. Blue - fonc\233\nType a number, or your own answer.");
  turtle.type(" ");
  contains(turtle.sentences("1,2"), "That answer was refused. (No.)");
  equal(turtle.output("plutôt bleu"), "Blue it is.");
  equal(turtle.sent(3), { questionId = "q-0", answers = { "plutôt bleu" } });
end);

test("a question that was answered elsewhere meanwhile does not end the turn", function()
  local turtle = fixture.configured();
  turtle.expect(accepted(), asking(true), refusal(404, "not_found"), done("Done."));
  contains(turtle.output("opencc paint"), "Type numbers");
  equal(turtle.output("1 2"), "Done.");
end);

test("an answer that meets the rate limit is sent again", function()
  local turtle = fixture.configured();
  turtle.expect(accepted(), asking(false), refusal(429, "rate_limited"), status("running"), done("Red it is."));
  turtle.type("opencc paint");
  contains(turtle.output("1", 30), "Red it is.");
  equal(turtle.sent(3), { questionId = "q-0", answers = { "1" } });
end);

test("a program that takes no questions lets the agent decide", function()
  local turtle = fixture.configured();
  turtle.expect(accepted(), asking(false), status("running"), done("Red."));
  equal(turtle.evaluate('return require("/apis/libopencc").new({ http = http, settings = settings }).ask("a").reply'),
    "Red.");
  contains(turtle.sent(2).answers[1], "Nobody is here");
end);

test("the rest of a truncated reply is fetched, and a missing rest is admitted", function()
  local turtle = fixture.configured();
  local first = status("done", { reply = "Once ", truncated = true, nextOffset = 5 });
  turtle.expect(accepted(), first, done("more."), first, CUT);
  equal(turtle.output("opencc hello"), "Once more.");
  contains(turtle.requests[3].address.target, "offset=5&");
  equal(turtle.output("opencc --resume"), "Once\n(This reply was cut short.)\n(This answer was shown before.)");
end);

test("--verbose shows calls, request ids and tools, and never the token", function()
  local turtle = fixture.configured();
  local last = done("Hi.");
  last.headers = { ["X-Request-Id"] = "r42" };
  turtle.expect(accepted(), status("running", { activity = "read" }), last);
  equal(turtle.output("opencc --verbose hello"),
    "POST /ask: 202\n" .. POLL .. ": 200\nUsing read...\n" .. POLL .. ": 200 r42\nHi.");
end);
