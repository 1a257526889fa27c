-- The daemon's half of /turtle/sync and /ask, in virtual time, and a turtle in a world that talks to it.

local fixture = require("fixture");
local json = require("craftos.json");
local worlds = require("craftos.world");

local LATENCY = 0.02;

local function attach(network)
  -- `reports` holds the latest report on each order. `refusal` and `askRefusal` are outcomes to answer with.
  local daemon = { orders = {}, reports = {}, syncs = {}, asks = {}, job = fixture.status("running") };
  local held;

  local function news(body)
    local running = body.report and body.report.status == "running";
    if running then
      return daemon.stopped == body.last and { stop = body.last } or nil;
    end
    local order = daemon.orders[body.last + 1] or daemon.repeats and daemon.orders[body.last];
    return order and { order = order };
  end

  local function release(answer)
    if held and answer then
      held.answer({ body = json.serialise(answer) });
      held = nil;
    end
  end

  function daemon.order(order)
    order.number, order.turn = #daemon.orders + 1, order.turn or 1;
    order.kind = order.steps and "act" or order.program and "run" or "state";
    table.insert(daemon.orders, order);
    release(held and news(held.body));
  end

  function daemon.stop(number)
    daemon.stopped = number;
    release(held and news(held.body));
  end

  local function sync(request, answer, loop)
    local body = json.unserialise(request.body);
    table.insert(daemon.syncs, body);
    daemon.state, daemon.reports[body.last] = body.state, body.report;
    release({});
    local poll = { body = body, answer = answer };
    held = poll;
    release(news(body));
    loop.after(tonumber(request.address.target:match("wait=(%d+)")), function() release(held == poll and {}); end);
  end

  function network.send(request, listener, loop)
    local path, dropped = request.address.target:match("^[^?]*"), false;
    table.insert(network.requests, request);
    local function answer(outcome)
      loop.after(LATENCY, function()
        if not dropped and outcome.failure then
          listener.fail(outcome.failure);
        elseif not dropped then
          listener.respond({ status = outcome.status or 200, reason = "", headers = {}, body = outcome.body });
        end
      end);
    end
    if daemon.refusal then
      answer(daemon.refusal);
    elseif path == "/turtle/sync" then
      sync(request, answer, loop);
    elseif path == "/ask" then
      table.insert(daemon.asks, (json.unserialise(request.body)));
      answer(daemon.askRefusal or fixture.accepted());
    else
      daemon.job = path:find("/stop$") and fixture.status("stopped") or daemon.job;
      answer(daemon.job);
    end
    return function() dropped = true; end;
  end

  return daemon;
end

-- Returns the computer, the daemon and the world. Options: `blocks`, `gps`, `settings`, and any of the world's turtle.
local function new(options)
  options = options or {};
  local world = worlds.new({
    gps = options.gps, blocks = options.blocks or {},
    turtle = {
      x = 0, y = 64, z = 0, facing = options.facing or "north", fuel = options.fuel or 100, selected = 1,
      left = "minecraft:diamond_pickaxe", right = options.right, inventory = options.inventory or {},
    },
  });
  local turtle = fixture.installed({ world = world });
  local settings = turtle.globals.settings;
  settings.set("opencc.proxy_url", fixture.URL);
  settings.set("opencc.proxy_token", fixture.TOKEN);
  for name, value in pairs(options.settings or {}) do
    settings.set("opencc." .. name, value);
  end
  settings.save();
  local daemon = attach(turtle.network);

  -- Gives an order, lets time pass, and returns its report.
  function turtle.obey(order, seconds)
    daemon.order(order);
    turtle.run(seconds or 20);
    return daemon.reports[order.number];
  end

  return turtle, daemon, world;
end

local function serving(options)
  local turtle, daemon, world = new(options);
  turtle.type("opencc --serve", 3);
  return turtle, daemon, world;
end

-- "dig forward*3" as an order.
local function steps(words)
  local list = {};
  for action, times in words:gmatch("(%a+)%*?(%d*)") do
    table.insert(list, { action = action, times = tonumber(times) });
  end
  return { steps = list };
end

return { new = new, serving = serving, steps = steps };
