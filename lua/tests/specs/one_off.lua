-- A prompt with a --url or --token of its own is not saved, so --resume and --stop would reach an earlier one.

local check = require("check");
local fixture = require("fixture");
local test, equal, contains, accepted, status = check.test, check.equal, check.contains, fixture.accepted,
  fixture.status;

local CUT = { failure = "Could not connect" };
local SILENCE = { after = 1000 };

for name, case in pairs({
  ["a closed port"] = { fixture.times(3, CUT) },
  ["contact lost in mid-turn"] = { accepted(), fixture.times(6, CUT) },
  ["the timeout"] = { accepted(), status("running"), status("running", {}, 5) },
  ["the proxy's timeout"] = { fixture.refusal(504, "upstream_timeout") },
  ["a busy agent"] = { fixture.refusal(409, "busy") },
  ["a lost session"] = { fixture.refusal(410, "session_expired") },
  ["Ctrl+T without the proxy"] = { accepted(), SILENCE, fixture.times(3, CUT), terminate = true },
  ["Ctrl+T after the answer"] = { accepted(), SILENCE, fixture.done("Hi."), terminate = true },
  ["Ctrl+T after a failure"] = { accepted(), SILENCE, status("failed"), terminate = true },
}) do
  test("only a saved prompt is advised a command after " .. name, function()
    for _, language in ipairs({ "en", "fr" }) do
      for option, advised in pairs({ [""] = true, ["--url https://b.example"] = false, ["--token occ_b"] = false }) do
        local turtle = fixture.configured();
        turtle.type("set opencc.lang " .. language);
        turtle.type("set opencc.timeout 5");
        turtle.expect(table.unpack(case));
        turtle.type("opencc " .. option .. " hello", case.terminate and 1);
        if case.terminate then
          turtle.terminate();
        end
        local advice = turtle.everything():match("hello (.*)");
        equal({ advice, turtle.succeeded, advice:find("opencc %-%-") ~= nil }, { advice, false, advised });
      end
    end
  end);
end

test("after a failed one-off, --resume says that its answer is an earlier one", function()
  local turtle = fixture.configured();
  turtle.expect(fixture.answer("Earlier."), fixture.times(3, CUT), fixture.done("Earlier."));
  turtle.type("opencc one");
  contains(turtle.sentences("opencc --url https://b.example two"), "cannot be resumed");
  equal(turtle.output("opencc --resume"), "Earlier.\n(This answer was shown before.)");
end);
