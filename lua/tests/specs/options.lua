local check = require("check");
local fixture = require("fixture");
local test, equal, contains, answer = check.test, check.equal, check.contains, fixture.answer;

test("--version and --help need no settings, and the help fits the screen", function()
  local turtle = fixture.installed();
  equal(turtle.output("opencc --version"), "opencc 0.2.0");
  local help = turtle.output("opencc --help");
  for _, option in ipairs({ "--new", "--url", "--token", "--help", "--version", "opencc.timeout" }) do
    contains(help, option);
  end
  equal({ turtle.succeeded, turtle.screen.row(2) }, { true, "> opencc --help" });
end);

test("--url and --token alone are saved, the token as text", function()
  local turtle = fixture.installed();
  equal(turtle.output("opencc --url https://a.example/ --token=007123"), "Saved.");
  turtle.reboot();
  equal({ turtle.setting("proxy_url"), turtle.setting("proxy_token") }, { "https://a.example", "007123" });
end);

test("nothing is saved when one value is bad", function()
  local turtle = fixture.configured();
  contains(turtle.sentences("opencc --url https://a.example --token é"), "cannot hold an accent");
  equal({ turtle.succeeded, turtle.setting("proxy_url") }, { false, fixture.URL });
end);

test("with a prompt, --url and --token never reach the disk, yet the conversation goes on", function()
  local turtle = fixture.installed();
  for _ = 1, 2 do
    turtle.expect(answer("Hi."));
    equal(turtle.output("opencc --url https://a.example --token occ_once hello"), "Hi.");
  end
  equal({ turtle.requests[2].headers.authorization, turtle.sent(2).sessionId }, { "Bearer occ_once", "ses_1" });
  equal({ turtle.drive.read(".settings"):match("occ_once"), turtle.drive.read(".settings"):match("a%.example") }, {});
end);

test("a prompt to another proxy or with another token leaves the saved conversation alone", function()
  for _, option in ipairs({ "--url https://b.example", "--token occ_other", "--new --token occ_other" }) do
    local turtle = fixture.configured();
    turtle.type("set opencc.session_id ses_home");
    turtle.expect(answer("Hi.", "ses_away"));
    equal(turtle.output("opencc " .. option .. " hello"), "Hi.");
    equal({ turtle.setting("session_id"), turtle.sent(1).sessionId }, { "ses_home" });
  end
end);

test("an option that repeats the saved value keeps the conversation", function()
  local turtle = fixture.configured();
  turtle.type("set opencc.session_id ses_1");
  turtle.expect(answer("Hi."));
  turtle.type("opencc --url " .. fixture.URL .. "/ hello");
  equal(turtle.sent(1).sessionId, "ses_1");
end);

for line, prompt in pairs({
  ["opencc what is git --version"] = "what is git --version",
  ["opencc -- --new is what?"] = "--new is what?",
  ['opencc "--new is what?"'] = "--new is what?",
  ["opencc -5 + x=3"] = "-5 + x=3",
  ["opencc l'agent"] = "l'agent",
}) do
  test("this is all prompt: " .. line, function()
    local turtle = fixture.configured();
    turtle.expect(answer("Hi."));
    turtle.type(line);
    equal(turtle.sent(1).prompt, prompt);
  end);
end

for line, message in pairs({
  ["opencc --nwe hello"] = "Unknown option --nwe.",
  ["opencc --tokn=occ_x"] = "Unknown option --tokn.",
  ["opencc --url"] = "--url needs a value.",
  ["opencc --token --new"] = "--token needs a value.",
  ["opencc hello --token occ_x"] = "Put --token before the prompt.",
  ["opencc --stop the quarry"] = "--stop goes without a prompt",
  ["opencc --resume --check"] = "--check goes without",
  ["opencc hello --new"] = "Put --new before the prompt.",
}) do
  test("nothing is sent for: " .. line, function()
    local turtle = fixture.configured();
    contains(turtle.sentences(line), message);
    equal({ turtle.succeeded, #turtle.requests }, { false, 0 });
  end);
end

test("blanks and a trailing slash in the settings do no harm, and a path prefix is kept", function()
  local turtle = fixture.installed();
  turtle.type('set opencc.proxy_url " https://a.example/bridge/ "');
  turtle.type('set opencc.proxy_token " occ_x "');
  turtle.expect(answer("Hi."));
  turtle.type("opencc hello");
  local request = turtle.requests[1];
  equal({ request.address.target:match("^[^?]*"), request.headers.authorization }, { "/bridge/ask", "Bearer occ_x" });
end);

for _, case in ipairs({
  { "proxy_url", "nil", "opencc.proxy_url is not set. Run: opencc --url" },
  { "proxy_url", '""', "opencc.proxy_url is not set." },
  { "proxy_url", "proxy.example:8787", "must start with https:// or http://" },
  { "proxy_url", "https://", "then a host" },
  { "proxy_url", "https://a.example?token=x", "cannot hold a space, an accent, ? or #" },
  { "proxy_token", "nil", "opencc.proxy_token is not set. Run: opencc --token" },
  { "timeout", "0", "opencc.timeout must be a number of seconds" },
  { "timeout", "1e999", "opencc.timeout must be a number of seconds" },
}) do
  test(("opencc.%s set to %s is named"):format(case[1], case[2]), function()
    local turtle = fixture.configured();
    turtle.type(("set opencc.%s %s"):format(case[1], case[2]));
    contains(turtle.sentences("opencc hello"), case[3]);
    equal({ turtle.succeeded, #turtle.requests }, { false, 0 });
  end);
end

test("`set` refuses a token that it would turn into a number", function()
  local turtle = fixture.configured();
  equal(turtle.output("set opencc.proxy_token 007123"), '"007123" is not a valid string.');
end);

test("a token that `set` mangled before opencc was installed is not sent", function()
  local turtle = fixture.installed({ files = { [".settings"] = '{ ["opencc.proxy_token"] = 7123 }' } });
  contains(turtle.sentences("opencc --url https://a.example hello"), "opencc.proxy_token was stored as a number");
  equal(#turtle.requests, 0);
end);
