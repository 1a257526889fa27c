-- A network that plays back a script in virtual time, and records what it was sent.

local events = require("craftos.events");

-- The IPv4 part of the default `$private` rule.
local function isPrivate(host)
  local first, second = host:match("^(%d+)%.(%d+)%.%d+%.%d+$");
  first, second = tonumber(first), tonumber(second);
  return host == "localhost" or first == 127 or first == 10
    or (first == 192 and second == 168) or (first == 169 and second == 254)
    or (first == 172 and second >= 16 and second < 32) or (first == 100 and second >= 64 and second < 128);
end

local function new()
  local network = { clock = events.virtualClock(), requests = {} };
  local script = {};

  -- Queues the outcome of one request: { status, body, headers } or { failure = message }. It comes `after` that many
  -- seconds, with a byte every `dripEvery` seconds until then.
  function network.expect(outcome)
    table.insert(script, outcome);
  end

  function network.permits(host)
    return not isPrivate(host);
  end

  function network.send(request, listener, loop)
    table.insert(network.requests, request);
    local outcome = assert(table.remove(script, 1), "the script has no outcome for " .. request.address.target);
    local delay, cancellers = outcome.after or 0.05, {};
    for time = outcome.dripEvery or delay, delay, outcome.dripEvery or 1 do
      table.insert(cancellers, loop.after(time, listener.progress));
    end
    table.insert(cancellers, loop.after(delay, function()
      if outcome.failure then
        listener.fail(outcome.failure);
      else
        listener.respond({
          status = outcome.status or 200, reason = "", headers = outcome.headers or {}, body = outcome.body or "",
        });
      end
    end));
    return function()
      request.closed = true;
      for _, cancel in ipairs(cancellers) do
        cancel();
      end
    end;
  end

  return network;
end

return { new = new };
