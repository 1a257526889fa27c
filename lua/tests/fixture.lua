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
    drive = disk.new(options.files or {}), network = scriptedNetwork.new(), id = 7,
    httpDisabled = options.httpDisabled, advanced = options.advanced, world = options.world,
  });
  turtle.requests = turtle.network.requests;

  -- Queues outcomes, and lists of them.
  function turtle.expect(...)
    for _, outcomes in ipairs({ ... }) do
      for _, outcome in ipairs(outcomes[1] and outcomes or { outcomes }) do
        turtle.network.expect(outcome);
      end
    end
  end

  -- Each request so far, as "METHOD /path".
  function turtle.calls()
    local calls = {};
    for index, request in ipairs(turtle.requests) do
      calls[index] = request.method .. " " .. request.address.target:match("^[^?]*");
    end
    return calls;
  end

  function turtle.everything()
    return table.concat(turtle.screen.transcript(), " ");
  end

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

  -- The body of the nth POST.
  function turtle.sent(number)
    local bodies = {};
    for _, request in ipairs(turtle.requests) do
      bodies[#bodies + 1] = request.body;
    end
    return json.unserialise(bodies[number]);
  end

  -- Fills the disk, but for `spare` bytes.
  function turtle.fillDisk(spare)
    turtle.drive.write("filler", ("x"):rep(turtle.drive.freeSpace() - (spare or 0)));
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

function fixture.accepted(sessionId, jobId)
  return { status = 202, body = json.serialise({ jobId = jobId or "job_1", sessionId = sessionId or "ses_1" }) };
end

function fixture.status(state, fields, after)
  fields = fields or {};
  fields.state, fields.cursor = state, fields.cursor or "c-0-0";
  return { body = json.serialise(fields), after = after };
end

-- `reply` goes into the JSON as it is: raw UTF-8, or with escapes.
function fixture.done(reply, after)
  return { body = ('{"state":"done","reply":"%s","truncated":false}'):format(reply), after = after };
end

-- A whole turn.
function fixture.answer(reply, sessionId, after)
  return { fixture.accepted(sessionId), fixture.done(reply, after) };
end

function fixture.times(count, outcome)
  local outcomes = {};
  for index = 1, count do
    outcomes[index] = outcome;
  end
  return outcomes;
end

function fixture.health(opencode)
  return { body = json.serialise({ proxy = "ok", opencode = opencode or "up" }) };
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
