local check = require("check");
local fixture = require("fixture");
local test, equal, contains, refusal = check.test, check.equal, check.contains, fixture.refusal;

for name, case in pairs({
  ["a closed port"] = { { failure = "Could not connect" }, "Cannot reach the proxy.", tries = 3 },
  ["an unforeseen network error"] = { { failure = "Odd trouble" }, "(Odd trouble)", tries = 3 },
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
  ["silence"] = { { after = 600 }, "does not answer", tries = 2 },
  ["a response that trickles in"] = { { after = 600, dripEvery = 5 }, "does not answer", tries = 2 },
  ["a limit with a known end"] = { { status = 429, body = '{"code":"rate_limited","retryAfter":7}' }, "in 7 s" },
  ["a newer proxy's code"] = { refusal(402, "novel", { message = "Out of credit." }), "(Out of credit.)" },
  ["a reverse proxy's 413"] = { { status = 413, body = "<html>" }, "too long" },
  ["a reverse proxy's 502"] = { { status = 502, body = "<html>" }, "cannot reach ocbridge", tries = 3 },
  ["a reverse proxy's 504"] = { { status = 504 }, "does not answer", tries = 3 },
  ["a redirect"] = { { status = 307, headers = { Location = "https://b.example/" } }, "redirects elsewhere" },
  ["another site's page"] = { { body = "<html>" }, "not from an ocbridge proxy" },
  ["another site's 404"] = { { status = 404, body = "[]" }, "(HTTP 404)" },
  ["JSON of another shape"] = { { body = '{"reply":5,"sessionId":"s"}' }, "not from an ocbridge proxy" },
}) do
  test(name .. " gets advice that fits the screen, and a retry only if contact was lost", function()
    local turtle = fixture.configured();
    turtle.expect(fixture.times(case.tries or 1, case[1]));
    local output = turtle.output("opencc hello");
    contains(output:gsub("\n", " "), case[2]);
    assert(select(2, output:gsub("\n", "")) < 11, output);
    equal({ turtle.succeeded, #turtle.requests, turtle.setting("session_id") }, { false, case.tries or 1 });
    equal(turtle.setting("turn") ~= nil, case.tries ~= nil);
  end);
end

for line, tries in pairs({ ["opencc hello"] = 3, ["opencc --check"] = 1 }) do
  for prefix, plainAnswer in pairs({ [""] = fixture.health(), ["/bridge"] = refusal(404, "not_found") }) do
    test(("https:// at the proxy's plain port%s is named by: %s"):format(prefix, line), function()
      local turtle = fixture.configured();
      turtle.type("set opencc.proxy_url https://a.example:8787" .. prefix);
      turtle.expect(fixture.times(tries, { failure = "Could not connect" }), plainAnswer);
      local advice = turtle.sentences(line);
      contains(advice, "No secure connection to the proxy: that port speaks plain HTTP.");
      local probe = turtle.requests[tries + 1];
      equal({ probe.address.origin, probe.headers.authorization, probe.body }, { "http://a.example:8787" });
      equal({ advice:find("resume"), turtle.setting("turn") }, {});
    end);
  end
end

test("a port that is closed, or whose web server refuses plain HTTP, stays unreachable", function()
  for _, plainAnswer in ipairs({ { failure = "Could not connect" }, { status = 400, body = "<html>" } }) do
    local turtle = fixture.configured();
    turtle.expect({ failure = "Could not connect" }, plainAnswer);
    contains(turtle.sentences("opencc --url https://a.example:8443 --check"), "Cannot reach the proxy.");
  end
end);

test("a private address points to http.rules", function()
  local turtle = fixture.configured();
  contains(turtle.sentences("opencc --url https://192.168.1.20:8787 hello"), "http.rules block");
end);

test("an address that CraftOS cannot parse is named", function()
  contains(fixture.configured().sentences("opencc --url https://<host> hello"), "cannot read the proxy's address");
end);

test("a server without HTTP is named", function()
  contains(fixture.configured({ httpDisabled = true }).sentences("opencc hello"), "HTTP is disabled");
end);

test("plain HTTP is refused beyond localhost, until it is allowed", function()
  local turtle = fixture.configured();
  for _, host in ipairs({ "a.example", "localhost.a.example", "127.0.0.1.a.example:80", "localhost:1@a.example" }) do
    contains(turtle.sentences("opencc --url HTTP://" .. host .. " hello"), "set opencc.allow_http true");
  end
  for _, host in ipairs({ "localhost", "127.0.0.1:8787" }) do
    contains(turtle.sentences("opencc --url http://" .. host .. " hello"), "http.rules block");
  end
  equal(#turtle.requests, 0);
  turtle.type("set opencc.allow_http true");
  turtle.expect(fixture.answer("Hi."));
  equal(turtle.output("opencc --url http://a.example hello"), "Hi.");
end);

for expected, outcomes in pairs({
  ["All is well"] = { fixture.health(), refusal(404, "not_found") },
  ["host name was not found"] = { { failure = "Unknown host" } },
  ["http.rules block"] = { { failure = "Domain not permitted" } },
  ["No secure connection"] = { { failure = "Could not create a secure connection" } },
  ["not from an ocbridge proxy"] = { { body = '{"status":"ok"}' } },
  ["refused the token"] = { fixture.health("down"), refusal(401, "unauthorized") },
  ["its agent is down"] = { fixture.health("down"), refusal(404, "not_found") },
}) do
  test("--check says: " .. expected, function()
    local turtle = fixture.configured();
    turtle.expect(outcomes);
    contains(turtle.sentences("opencc --check"), expected);
    equal({ turtle.succeeded, #turtle.requests }, { expected == "All is well", #outcomes });
    equal(turtle.requests[1].headers.authorization, nil);
  end);
end

test("--check names a server without HTTP", function()
  contains(fixture.configured({ httpDisabled = true }).sentences("opencc --check"), "HTTP is disabled");
end);
