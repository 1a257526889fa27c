-- Turtles on a scripted network, and the proxy's responses.

local computer = require("craftos.computer");
local disk = require("craftos.disk");
local installation = require("installation");
local json = require("craftos.json");
local scriptedNetwork = require("craftos.scripted_network");

local fixture = { URL = "https://proxy.example", TOKEN = "occ_secret" };

-- A turtle with nothing on its disk but `options.files`.
function fixture.bare(options)
  options = options or {};
  local turtle = computer.boot({
    drive = disk.new(options.files or {}), network = scriptedNetwork.new(), id = 7, httpDisabled = options.httpDisabled,
  });
  turtle.expect, turtle.requests = turtle.network.expect, turtle.network.requests;

  -- Types a line, and returns the rows that appeared below it.
  function turtle.output(line, seconds)
    local before = #turtle.screen.transcript();
    turtle.type(line, seconds);
    return table.concat(turtle.screen.transcript(), "\n", before + 2);
  end

  -- The same, as if the screen were endlessly wide.
  function turtle.sentences(line)
    return (turtle.output(line):gsub("\n", " "));
  end

  -- Runs source as a program, and returns its results.
  function turtle.evaluate(source)
    turtle.globals.results = nil;
    turtle.drive.write("probe.lua", "_G.results = table.pack((function() " .. source .. " end)())");
    local output = turtle.output("probe");
    local results = assert(turtle.globals.results, output);
    return table.unpack(results, 1, results.n);
  end

  function turtle.sent(number)
    return json.unserialise(turtle.requests[number].body);
  end

  function turtle.setting(name)
    return turtle.globals.settings.get("opencc." .. name);
  end

  return turtle;
end

function fixture.installed(options)
  local turtle = fixture.bare(options);
  installation.copyTo(turtle.drive);
  turtle.reboot();
  return turtle;
end

function fixture.configured(options)
  local turtle = fixture.installed(options);
  turtle.type("set opencc.proxy_url " .. fixture.URL);
  turtle.type("set opencc.proxy_token " .. fixture.TOKEN);
  return turtle;
end

-- `reply` goes into the JSON as it is: raw UTF-8, or with escapes.
function fixture.answer(reply, sessionId, after)
  local body = ('{"sessionId":"%s","reply":"%s","truncated":false}'):format(sessionId or "ses_1", reply);
  return { body = body, after = after };
end

function fixture.refusal(status, code, extra)
  extra = extra or {};
  return {
    status = status,
    body = ('{"error":"%s","code":"%s","message":"%s","sessionId":%s}')
      :format(code, code, extra.message or "No.", extra.sessionId and '"' .. extra.sessionId .. '"' or "null"),
  };
end

return fixture;
