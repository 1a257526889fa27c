local charset = require("craftos.charset");
local check = require("check");
local fixture = require("fixture");
local installation = require("installation");
local test, equal, contains = check.test, check.equal, check.contains;

local function shownFor(reply)
  local turtle = fixture.configured();
  turtle.expect(fixture.answer(reply));
  return turtle.output("opencc hello"), turtle;
end

test("typed accents leave as JSON escapes", function()
  local turtle = fixture.configured();
  turtle.expect(fixture.answer("Oui."));
  turtle.type("opencc l'été à Noël");
  contains(turtle.requests[1].body, [["prompt":"l'\u00E9t\u00E9 \u00E0 No\u00EBl"]]);
end);

for name, case in pairs({
  ["raw UTF-8"] = { "Voilà — c’est l’été 😀", "Voil\224 - c'est l'\233t\233" },
  ["escapes"] = { [[Voil\u00e0 \u2014 c\u2019est l\u2019\u00e9t\u00e9 \ud83d\ude00]], "Voil\224 - c'est l'\233t\233" },
  ["French typography"] = { "Œuf, cœur… 5\\u202f€ « ok » “ok”", 'OEuf, coeur... 5\160EUR \171 ok \187 "ok"' },
  ["another script"] = { "a漢字b", "a??b" },
  ["controls"] = { [[a\r\n\tb\u001b\u0000\u0085\u007fc]], "a\n  bc" },
  ["line breaks and indents"] = { [[one\n\n  two\n\n]], "one\n\n  two" },
  ["a long line"] = { ("été "):rep(11), ("\233t\233 "):rep(9) .. "\233t\233\n\233t\233" },
  ["a long word"] = { ("é"):rep(40), ("\233"):rep(39) .. "\n\233" },
  ["no text"] = { " ", "(The agent gave no text.)" },
}) do
  test("a reply with " .. name .. " is readable", function()
    equal(shownFor(case[1]), case[2]);
  end);
end

test("every Latin-1 character takes one cell", function()
  for code = 0xA0, 0xFF do
    local _, turtle = shownFor("a" .. charset.utf8Char(code) .. "b");
    local _, cursorRow = turtle.screen.term.getCursorPos();
    equal(turtle.screen.row(cursorRow - 1), "a" .. string.char(code) .. "b");
  end
end);

test("the installed sources but the French phrases are ASCII, since CraftOS reads them as Latin-1", function()
  assert(installation.files["programs/opencc.lua"]);
  for path, source in pairs(installation.files) do
    assert(path == "apis/opencc/lang/fr.lua" or not source:find("[^\n -~]"), path);
  end
end);
