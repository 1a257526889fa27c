local check = require("check");
local fixture = require("fixture");
local test, equal, contains = check.test, check.equal, check.contains;

local function showing(rowCount, line)
  local rows = {};
  for number = 1, rowCount do
    rows[number] = "row " .. number;
  end
  local turtle = fixture.configured();
  turtle.expect(fixture.answer(table.concat(rows, "\\n")));
  turtle.type(line or "opencc hello");
  return turtle;
end

test("a long reply pauses before a row scrolls away", function()
  local turtle = showing(30);
  local row = turtle.screen.row;
  equal({ row(1), row(12), row(13) }, { "row 1", "row 12", "Enter: more, q: quit" });
  turtle.type("");
  equal({ row(1), row(12), row(13) }, { "row 13", "row 24", "Enter: more, q: quit" });
  turtle.type("");
  equal({ row(6), row(12), row(13), turtle.succeeded }, { "row 24", "row 30", ">", true });
end);

test("q leaves the pager", function()
  local turtle = showing(30);
  turtle.type("q");
  equal({ turtle.screen.row(11), turtle.screen.row(12), turtle.succeeded }, { "row 12", ">", true });
end);

test("a reply that fits, or --no-pager, never pauses", function()
  equal({ showing(12).screen.row(1), showing(12).succeeded }, { "row 1", true });
  equal(showing(30, "opencc --no-pager hello").screen.row(12), "row 30");
end);

test("an indented line keeps its indent when it wraps", function()
  local turtle = fixture.configured();
  turtle.expect(fixture.answer("  " .. ("a"):rep(37) .. " b"));
  equal(turtle.output("opencc hello"), "  " .. ("a"):rep(37) .. "\n  b");
end);

test("colour is used only where there is any, and is put back", function()
  for advanced, colour in pairs({ [true] = "lime", [false] = "white" }) do
    local turtle = fixture.configured({ advanced = advanced });
    turtle.expect(fixture.health(), fixture.refusal(404, "not_found"));
    turtle.type("opencc --check");
    local colours = turtle.globals.colours;
    equal({ turtle.screen.colourOf("All is well"), turtle.screen.term.getTextColour() }, { colours[colour], 1 });
  end
end);

test("opencc.lang fr gives French, with its accents", function()
  local turtle = fixture.installed();
  turtle.type("set opencc.lang fr");
  contains(turtle.sentences("opencc bonjour"), "opencc.proxy_url n'est pas d\233fini.");
  equal(select(2, turtle.output("opencc --help"):gsub("\n", "")), 9);
end);

test("French has every English phrase with its placeholders, and all advice fits the screen", function()
  local english, french, text = fixture.installed().evaluate([[
    return require("/apis/opencc/lang/en"), require("/apis/opencc/lang/fr"), require("/apis/opencc/text");
  ]]);
  local function shape(phrases)
    local placeholders = {};
    for key, phrase in pairs(phrases) do
      placeholders[key] = type(phrase) == "table" and shape(phrase) or phrase:gsub("[^%%]*(%%?.?)[^%%]*", "%1");
      assert(type(phrase) == "table" or #text.wrap(text.fromUtf8(phrase), 39) <= 10, key);
    end
    return placeholders;
  end
  equal(shape(french), shape(english));
end);
