local check = require("check");
local fixture = require("fixture");
local installation = require("installation");
local test, equal, contains, health = check.test, check.equal, check.contains, fixture.health;

local URL, PREFIXED = fixture.URL, fixture.URL .. "/bridge";
local INSTALL = "wget run " .. URL .. "/install.lua";
local SCRIPT = { body = installation.script(URL) };
local GOOD_TOKEN = { health(), fixture.refusal(404, "not_found") };
local BAD_TOKEN = { health(), fixture.refusal(401, "unauthorized") };

local function tokensSent(turtle)
  local sent = {};
  for index, request in ipairs(turtle.requests) do
    local token = request.headers.authorization;
    sent[#sent + 1] = token and token:sub(8) .. " " .. turtle.calls()[index];
  end
  return sent;
end

test("the manifest lists every file that a turtle needs", function()
  for path in pairs(installation.sources) do
    assert(installation.files[path] or not path:find("/") or path:find("^tests/"), path);
  end
end);

test("after one line and a masked token, opencc, completion and help work, and again after a reboot", function()
  local turtle = fixture.bare();
  turtle.expect(SCRIPT, health(), BAD_TOKEN, GOOD_TOKEN);
  turtle.type(INSTALL);
  contains(turtle.output("occ_wrong"), "refused that token");
  contains(turtle.output("007123"), "is ready");
  contains(turtle.everything(), "Token: ****** opencc");
  for _ = 1, 2 do
    turtle.expect(fixture.answer("Hi."));
    equal(turtle.output("opencc hello"), "Hi.");
    equal(turtle.requests[#turtle.requests].headers.authorization, "Bearer 007123");
    contains(turtle.output("help opencc"), "--resume");
    equal({ turtle.evaluate([[
      return shell.complete("opencc --st"), shell.complete("opencc --new --u"), shell.complete("opencc what is --st");
    ]]) }, { { "atus", "op" }, { "rl " }, {} });
    turtle.reboot();
  end
end);

test("an upgrade asks nothing, keeps the conversation and removes old files", function()
  local turtle = fixture.configured({ files = { ["apis/opencc/old.lua"] = "" } });
  turtle.type("set opencc.session_id ses_1");
  turtle.type("set opencc.proxy_url " .. PREFIXED);
  turtle.expect(SCRIPT, { status = 404 }, health(), GOOD_TOKEN);
  contains(turtle.output(INSTALL), "is ready");
  equal({ turtle.setting("session_id"), turtle.drive.read("apis/opencc/old.lua") }, { "ses_1" });
  equal(tokensSent(turtle), { fixture.TOKEN .. " GET /bridge/ask/check/status" });
end);

test("a guess that is not a proxy never gets the token", function()
  local turtle = fixture.bare();
  turtle.expect(SCRIPT, { body = '{"status":"ok"}' }, health(), GOOD_TOKEN);
  contains(turtle.sentences(INSTALL), "Type the proxy's address");
  contains(turtle.sentences("proxy.example"), "must start with https://");
  turtle.type(PREFIXED .. "/");
  turtle.type("occ_x");
  equal({ turtle.setting("proxy_url"), tokensSent(turtle) }, { PREFIXED, { "occ_x GET /bridge/ask/check/status" } });
end);

test("an address given as an argument wins, and gets neither the old token nor the old conversation", function()
  local turtle = fixture.configured();
  turtle.type("set opencc.session_id ses_1");
  turtle.expect(SCRIPT, health("down"), health("down"), GOOD_TOKEN[2]);
  turtle.type(INSTALL .. " " .. PREFIXED);
  contains(turtle.output("occ_new"), "is ready");
  equal({ tokensSent(turtle), turtle.setting("session_id") }, { { "occ_new GET /bridge/ask/check/status" } });
end);

test("plain HTTP is refused before the token is asked for, and an empty line gives up", function()
  local turtle = fixture.bare();
  turtle.expect({ body = installation.script("http://proxy.example") });
  contains(turtle.sentences(INSTALL), "set opencc.allow_http true");
  contains(turtle.sentences(""), "not set up");
  equal({ #turtle.requests, turtle.setting("proxy_url") }, { 1 });
end);

test("a player's startup file still runs", function()
  local turtle = fixture.bare({ files = { startup = "print('mine')" } });
  turtle.expect(SCRIPT, health(), GOOD_TOKEN);
  contains(turtle.sentences(INSTALL), "now /startup.lua");
  turtle.type("occ_x");
  turtle.reboot();
  equal({ turtle.everything(), turtle.output("opencc --version") }, { "mine", "opencc 0.2.0" });
end);

for reason, files in pairs({
  ["more bytes"] = { filler = ("x"):rep(990000) },
  ["rename the file /startup"] = { startup = "", ["startup.lua"] = "" },
  ["rename the file /programs"] = { programs = "" },
}) do
  test("nothing is installed when the answer is: " .. reason, function()
    local turtle = fixture.bare({ files = files });
    turtle.expect(SCRIPT);
    contains(turtle.sentences(INSTALL), reason);
    equal(turtle.drive.filesUnder("apis"), {});
  end);
end
