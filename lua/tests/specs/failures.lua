local check = require("check");
local fixture = require("fixture");
local test, equal, contains, refusal = check.test, check.equal, check.contains, fixture.refusal;

for name, case in pairs({
  ["a closed port"] = { { failure = "Could not connect" }, "Cannot reach the proxy." },
  ["an unforeseen network error"] = { { failure = "Odd trouble" }, "(Odd trouble)" },
  ["an unknown host"] = { { failure = "Unknown host" }, "host name was not found" },
  ["a bad certificate"] = { { failure = "Could not create a secure connection" }, "certificate" },
  ["a bad request"] = { refusal(400, "invalid_request", { message = "Clé ratée." }), "(Cl\233 rat\233e.)" },
  ["a bad token"] = { refusal(401, "unauthorized"), "opencc --token" },
  ["a wrong path"] = { refusal(404, "not_found"), "nothing at that path" },
  ["a busy agent"] = { refusal(409, "busy"), "this one did not run" },
  ["a stopped turn"] = { refusal(409, "stopped"), "was stopped" },
  ["a lost session"] = { refusal(410, "session_expired"), "run opencc --new" },
  ["a long prompt"] = { refusal(413, "prompt_too_long", { message = "Over 8192." }), "in parts. (Over 8192.)" },
  ["a rate limit"] = { refusal(429, "rate_limited"), "Too many prompts." },
  ["a fault in the proxy"] = { refusal(500, "internal_error"), "ocbridge log" },
  ["an agent that is down"] = { refusal(502, "upstream_down"), "its agent is down" },
  ["a failed turn"] = { refusal(502, "agent_failed"), "check the model" },
  ["the proxy's timeout"] = { refusal(504, "upstream_timeout"), "The agent is slow" },
  ["silence"] = { { after = 600 }, "The agent is slow" },
  ["a newer proxy's code"] = { refusal(402, "novel", { message = "Out of credit." }), "(Out of credit.)" },
  ["a reverse proxy's 413"] = { { status = 413, body = "<html>" }, "too long" },
  ["a reverse proxy's 502"] = { { status = 502, body = "<html>" }, "cannot reach ocbridge" },
  ["a reverse proxy's 504"] = { { status = 504 }, "The agent is slow" },
  ["a redirect"] = { { status = 307, headers = { Location = "https://b.example/" } }, "redirects elsewhere" },
  ["another site's page"] = { { body = "<html>" }, "not from an ocbridge proxy" },
  ["another site's 404"] = { { status = 404, body = "[]" }, "(HTTP 404)" },
  ["JSON of another shape"] = { { body = '{"reply":5,"sessionId":"s"}' }, "not from an ocbridge proxy" },
}) do
  test(name .. " gets advice that fits the screen, and no retry", function()
    local turtle = fixture.configured();
    turtle.expect(case[1]);
    local output = turtle.output("opencc hello");
    contains(output:gsub("\n", " "), case[2]);
    assert(select(2, output:gsub("\n", "")) < 11, output);
    equal({ turtle.succeeded, #turtle.requests, turtle.setting("session_id") }, { false, 1 });
  end);
end

test("a private address points to http.rules", function()
  local turtle = fixture.configured();
  contains(turtle.sentences("opencc --url http://192.168.1.20:8787 hello"), "http.rules block");
end);

test("an address that CraftOS cannot parse is named", function()
  contains(fixture.configured().sentences("opencc --url https://<host> hello"), "cannot read the proxy's address");
end);

test("a server without HTTP is named", function()
  contains(fixture.configured({ httpDisabled = true }).sentences("opencc hello"), "HTTP is disabled");
end);

test("an answer after 59 s arrives, although CraftOS gives up after 30 s by default", function()
  local turtle = fixture.configured();
  turtle.expect(fixture.answer("Late.", nil, 59));
  equal(turtle.output("opencc hello"), "Late.");
end);

for _, case in ipairs({
  { "opencc.timeout ends a silent call", timeout = 5, endsAt = 5 },
  { "opencc.timeout ends a response that trickles in", timeout = 25, dripEvery = 10, endsAt = 25 },
  { "one silent call lasts 60 s at most", timeout = 600, endsAt = 60 },
}) do
  test(case[1], function()
    local turtle = fixture.configured();
    turtle.type("set opencc.timeout " .. case.timeout);
    turtle.expect({ after = 1000, dripEvery = case.dripEvery });
    contains(turtle.sentences("opencc hello"), "The agent is slow");
    equal(turtle.globals.os.clock(), case.endsAt);
  end);
end
