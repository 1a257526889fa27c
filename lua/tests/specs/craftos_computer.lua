local check = require("check");
local fixture = require("fixture");
local json = require("craftos.json");
local shell = require("craftos.shell");
local test, equal, contains, throws = check.test, check.equal, check.contains, check.throws;

test("double: JSON sends high bytes as escapes, and reads escapes as UTF-8 without joining surrogates", function()
  equal(json.serialise("\233t\233\n\1\"/"), [["\u00E9t\u00E9\n\u0001\"/"]]);
  equal(json.unserialise([["\u00E9 é \ud83d\ude00"]]), "é é \237\160\189\237\184\128");
end);

test("double: JSON treats tables as CraftOS does", function()
  equal(json.serialise({ {}, json.EMPTY_ARRAY, json.NULL, { [2] = true }, { 1, a = 2 } }),
    '[{},[],null,[null,true],{"a":2}]');
  local twice = {};
  throws("repeated entries", json.serialise, { twice, twice });
  throws("type function", json.serialise, { print });
  equal(json.unserialise(' {"a":null, "b":[false,null,-1.5e1]} '), { b = { false, nil, -15 } });
  throws("attempt to mutate", function() json.unserialise("[]")[1] = true; end);
end);

test("double: bad JSON gives nil and a message, and nil throws", function()
  for _, source in ipairs({ "", "<html>", "\239\187\191{}", '{"a":1', '"a\nb"', "[1,]", "{} x" }) do
    local value, message = json.unserialise(source);
    equal(value, nil);
    contains(message, "Malformed JSON");
  end
  throws("string expected", json.unserialise, nil);
end);

test("double: term.write clips, and print wraps at blanks only", function()
  local turtle = fixture.bare();
  turtle.evaluate([[
    term.write(("a"):rep(50)); print();
    print(("b"):rep(35) .. " c\160cc");
    print("d " .. ("e"):rep(40));
  ]]);
  equal({ table.unpack(turtle.screen.transcript(), 2) },
    { ("a"):rep(39), ("b"):rep(35), "c\160cc", "d " .. ("e"):rep(37), "eee" });
end);

test("double: the 13 rows scroll, and the transcript keeps what left them", function()
  local turtle = fixture.bare();
  turtle.evaluate("for number = 1, 20 do print(number); end");
  equal({ turtle.screen.row(1), turtle.screen.row(13), #turtle.screen.transcript() }, { "9", ">", 21 });
end);

test("double: typing gives Latin-1 and drops the rest", function()
  local turtle = fixture.bare({ files = { ["echo.lua"] = "print(...)" } });
  equal(turtle.output("echo étœ€’é"), "\233t\233");
end);

test("double: only double quotes group words", function()
  equal(shell.tokenise([[a  l'agent "b c" x"y"z "" "open end]]),
    { "a", "l'agent", "b c", "x", "y", "z", "", "open end" });
end);

test("double: `set` coerces, quoted or not, and saves", function()
  for word, value in pairs({
    ['"007123"'] = 7123, ["1e5"] = 100000, ["0x1F"] = 31, ["12e45678"] = math.huge, ["true"] = true, occ_1 = "occ_1",
  }) do
    local turtle = fixture.bare();
    turtle.type("set a " .. word);
    turtle.reboot();
    equal(turtle.globals.settings.get("a"), value);
  end
end);

test("double: a reboot keeps only files", function()
  local turtle = fixture.bare();
  turtle.evaluate([[
    settings.set("saved", 1); settings.save(); settings.set("unsaved", 2); settings.define("defined", { default = 3 });
    shell.setAlias("again", "probe"); _G.global = 4;
  ]]);
  turtle.reboot();
  local get = turtle.globals.settings.get;
  equal({ get("saved"), get("unsaved"), get("defined"), turtle.globals.global }, { 1 });
  equal(turtle.output("again"), "No such program");
end);

test("double: a file or a folder costs 500 bytes at least", function()
  equal(fixture.bare({ files = { ["a/b"] = "", ["a/c"] = ("x"):rep(600) } }).drive.freeSpace(), 1000000 - 1600);
end);

test("double: settings.save empties the file before it finds the disk full", function()
  local turtle = fixture.bare();
  turtle.type("set mine 1");
  turtle.fillDisk();
  turtle.globals.settings.set("long", ("x"):rep(500));
  throws("Out of space", turtle.globals.settings.save);
  equal(turtle.drive.read(".settings"), "");
end);

test("double: Ctrl+T reaches parallel's functions in order, and the first that throws ends them all", function()
  local turtle = fixture.bare({ files = {
    ["both.lua"] = "parallel.waitForAny(os.pullEvent, function() os.pullEventRaw(); print('seen'); end)",
  } });
  turtle.type("both", 1);
  turtle.terminate();
  equal(turtle.everything(), "> both Terminated");
end);

test("double: /programs is off the path, and require starts at the program's folder", function()
  local turtle = fixture.bare({ files = { ["apis/lib.lua"] = "return 1", ["programs/try.lua"] = "require(...)" } });
  equal(turtle.output("try"), "No such program");
  for name, found in pairs({ ["/apis/lib"] = true, ["apis.lib"] = false, ["/apis/lib.lua"] = false }) do
    turtle.type("programs/try " .. name);
    equal({ name, turtle.succeeded }, { name, found });
  end
end);

test("double: only a thrown error fails a program", function()
  local turtle = fixture.bare({
    files = { ["soft.lua"] = "printError('no'); return false", ["hard.lua"] = "error('', 0)" },
  });
  equal({ turtle.output("soft"), turtle.succeeded }, { "no", true });
  equal({ turtle.output("hard"), turtle.succeeded }, { "", false });
end);

test("double: the event queue holds 256", function()
  equal(fixture.bare().evaluate([[
    for _ = 1, 300 do os.queueEvent("many"); end
    os.startTimer(1);
    local count = 0;
    while os.pullEvent() == "many" do count = count + 1; end
    return count;
  ]]), 256);
end);
