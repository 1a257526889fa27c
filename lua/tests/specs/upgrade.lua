-- Today's client on the settings that the first release's client stored.

local testsFolder = ...;

local check = require("check");
local fixture = require("fixture");
local host = require("craftos.host");
local installation = require("installation");
local test, equal, contains = check.test, check.equal, check.contains;

local SILENCE = { after = 1000 };

local function released()
  local turtle = fixture.bare({ files = host.readFolder(testsFolder .. "/releases/0.1.0") });
  turtle.type("opencc --url http://proxy.example/bridge --token 007123");
  turtle.type("set opencc.allow_http true");
  return turtle;
end

local function upgrade(turtle)
  installation.copyTo(turtle.drive);
  turtle.reboot();
end

test("an upgrade keeps the address, the token, the conversation and the last answer", function()
  local turtle = released();
  turtle.expect(fixture.answer("One.", "ses_old"), fixture.done("One."), fixture.answer("Two.", "ses_old"));
  turtle.type("opencc one");
  upgrade(turtle);
  contains(turtle.output("opencc --resume"), "One.");
  equal(turtle.output("opencc two"), "Two.");
  local request = turtle.requests[4];
  equal({ request.address.origin, turtle.calls()[4], request.headers.authorization, turtle.sent(2).sessionId },
    { "http://proxy.example", "POST /bridge/ask", "Bearer 007123", "ses_old" });
end);

test("an upgrade keeps the language and the timeout", function()
  local turtle = released();
  turtle.type("set opencc.lang fr");
  turtle.type("set opencc.timeout 5");
  upgrade(turtle);
  turtle.expect(fixture.accepted(), fixture.status("running"), fixture.status("running", {}, 5));
  contains(turtle.sentences("opencc bonjour"), "L'agent est lent");
end);

test("after an upgrade, a prompt that may not have arrived is sent under its old key", function()
  local turtle = released();
  turtle.expect(SILENCE, fixture.answer("Hi."));
  turtle.type("opencc l'été", 1);
  upgrade(turtle);
  equal({ turtle.output("opencc l'été"), turtle.sent(2) }, { "Hi.", turtle.sent(1) });
end);

test("after an upgrade, a running prompt is collected and not sent again", function()
  local turtle = released();
  turtle.expect(fixture.accepted("ses_old", "job_old"), SILENCE, fixture.done("Dug."));
  turtle.type("opencc dig", 1);
  upgrade(turtle);
  contains(turtle.everything(), "Run: opencc --resume");
  equal({ turtle.output("opencc --resume"), turtle.calls()[3] }, { "Dug.", "GET /bridge/ask/job_old/status" });
end);
