local check = require("check");
local fixture = require("fixture");
local test, equal, contains, answer = check.test, check.equal, check.contains, fixture.answer;

local SILENCE = { after = 1000 };
-- Takes /.settings past the 500 bytes that any file has.
local PLAYERS_OWN = ("m"):rep(500);
local LONG_PROMPT = ("dig "):rep(150);

local function withOwnSetting(options)
  local turtle = fixture.configured(options);
  turtle.type("set mine " .. PLAYERS_OWN);
  return turtle;
end

local function rebootAndCheckSettings(turtle)
  turtle.reboot();
  equal({ turtle.globals.settings.get("mine"), turtle.setting("proxy_url"), turtle.setting("proxy_token") },
    { PLAYERS_OWN, fixture.URL, fixture.TOKEN });
end

test("however little room is left, a reboot in mid-turn loses no setting, and the answer only after a warning",
  function()
    local warnings = {};
    for spare = 0, 280, 20 do
      local turtle = withOwnSetting();
      turtle.fillDisk(spare);
      turtle.expect(fixture.accepted(), SILENCE, fixture.done("Dug."));
      local warned = select(2, turtle.output("opencc dig", 5):gsub("The disk is full", ""));
      rebootAndCheckSettings(turtle);
      equal({ spare, warned }, { spare, turtle.output("opencc --resume") == "Dug." and 0 or 1 });
      warnings[warned] = true;
    end
    equal(warnings, { [0] = true, [1] = true });
  end);

test("a full disk costs neither the reply nor, until a reboot, the conversation", function()
  local turtle = withOwnSetting();
  turtle.fillDisk();
  turtle.expect(answer("Hi."), fixture.done("Hi."), answer("Again."));
  contains(turtle.sentences("opencc hello"), "Hi. Could not write /.settings");
  equal(turtle.succeeded, true);
  contains(turtle.sentences("opencc --resume"), "Hi.");
  turtle.type("opencc again");
  equal(turtle.sent(2).sessionId, "ses_1");
  rebootAndCheckSettings(turtle);
end);

test("once there is room again, the conversation is saved", function()
  local turtle = withOwnSetting();
  turtle.fillDisk();
  turtle.expect(answer("One."), answer("Two."));
  turtle.type("opencc one");
  turtle.drive.delete("filler");
  equal(turtle.output("opencc two"), "Two.");
  turtle.reboot();
  equal(turtle.setting("session_id"), "ses_1");
end);

test("what opencc could not save does not make the player's own `set` erase the file", function()
  local turtle = withOwnSetting();
  turtle.fillDisk(50);
  turtle.expect(fixture.times(3, { failure = "Could not connect" }));
  turtle.type("opencc " .. LONG_PROMPT);
  turtle.type("opencc --token " .. ("t"):rep(100));
  turtle.type("set other 1");
  rebootAndCheckSettings(turtle);
end);

test("an address and a token that do not fit change nothing", function()
  local turtle = withOwnSetting();
  turtle.fillDisk(1);
  contains(turtle.sentences("opencc --url https://longer.proxy.example --token occ_x"), "Nothing was changed");
  equal({ turtle.succeeded, turtle.setting("proxy_url") }, { false, fixture.URL });
  rebootAndCheckSettings(turtle);
end);

test("a prompt that could not be saved leaves no earlier one for --resume to take for it", function()
  local turtle = withOwnSetting();
  turtle.expect(answer("Earlier."), fixture.accepted("ses_1", "job_2"), SILENCE);
  turtle.type("opencc one");
  turtle.fillDisk(10);
  turtle.type("opencc " .. LONG_PROMPT, 5);
  rebootAndCheckSettings(turtle);
  contains(turtle.sentences("opencc --resume"), "No prompt was sent");
  equal(turtle.setting("session_id"), "ses_1");
end);

test("on a disk that is over its limit, even a shorter file is not written", function()
  local files = {};
  local turtle = withOwnSetting({ files = files });
  turtle.type("set opencc.session_id ses_1");
  files.copied = ("x"):rep(2000000);
  contains(turtle.sentences("opencc --new"), "Could not write /.settings");
  rebootAndCheckSettings(turtle);
end);

test("settings of less than 500 bytes are saved on a full disk", function()
  local turtle = fixture.configured();
  turtle.fillDisk();
  turtle.expect(answer("Hi."));
  equal(turtle.output("opencc hello"), "Hi.");
  turtle.reboot();
  equal(turtle.setting("session_id"), "ses_1");
end);
