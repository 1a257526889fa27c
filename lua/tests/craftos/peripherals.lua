-- `peripheral` and `gps`, as a turtle in the world double finds them.

local items = require("craftos.items");

local SIDES = { "bottom", "top", "back", "front", "right", "left" };
local SWITCHES = { "turnOn", "shutdown", "reboot" };

local peripherals = {};

local function chestMethods(world, place, waitATick)
  local function inChest(action)
    return function(...)
      waitATick();
      return action(assert(world.containerAt(place), "the chest is gone"), ...);
    end;
  end

  local function transfer(name, from, to, slot, limit, toSlot)
    local stack = from.get(slot);
    local count = stack and math.min(limit or 64, stack.count) or 0;
    if count > 0 then
      count = toSlot and to.put(toSlot, stack.name, count) or to.store(stack.name, count);
      from.remove(slot, count);
      world.commit(name);
    end
    return count;
  end

  local function other(role, name)
    for _, side in ipairs(SIDES) do
      if side == name and world.containerAt(world.beside(side)) then
        return world.containerAt(world.beside(side));
      end
    end
    error(("%s '%s' does not exist"):format(role, name), 0);
  end

  return {
    size = inChest(function(chest) return chest.size; end),
    list = inChest(function(chest)
      local stacks = {};
      for slot = 1, chest.size do
        stacks[slot] = chest.get(slot) and items.detail(chest.get(slot), false);
      end
      return stacks;
    end),
    getItemDetail = inChest(function(chest, slot) return chest.get(slot) and items.detail(chest.get(slot), true); end),
    pushItems = inChest(function(chest, to, ...) return transfer("pushItems", chest, other("Target", to), ...); end),
    pullItems = inChest(function(chest, from, ...)
      return transfer("pullItems", other("Source", from), chest, ...);
    end),
  };
end

-- Nothing answers these, so the world's log is where a spec sees that they were used.
local function loggedMethods(world, names, methods)
  for _, name in ipairs(names) do
    methods[name] = function()
      world.markChanged();
      world.commit(name);
    end;
  end
  return methods;
end

function peripherals.new(world, waitATick, craft)
  local api = {};

  -- The types and the methods of what is on a side. An equipped peripheral hides the block there.
  local function attached(side)
    if not (" " .. table.concat(SIDES, " ") .. " "):find(" " .. side .. " ", 1, true) then
      return nil;
    end
    local upgrade = (side == "left" or side == "right") and items.PERIPHERAL[world.turtle[side]];
    local place = world.beside(side);
    local block = world.blockAt(place) or "";
    if upgrade == "workbench" then
      return { upgrade }, { craft = craft };
    elseif upgrade == "modem" then
      local methods = { isWireless = function() return true; end };
      return { upgrade }, loggedMethods(world, { "open", "close", "transmit" }, methods);
    elseif upgrade then
      return { upgrade }, loggedMethods(world, { "playNote", "playSound" }, {});
    elseif items.CONTAINER[block] then
      return { block, "inventory" }, chestMethods(world, place, waitATick);
    elseif block:find("^computercraft:computer") then
      return { "computer" }, loggedMethods(world, SWITCHES, {});
    end
    return nil;
  end

  local function sideOf(target)
    return type(target) == "table" and getmetatable(target).name or target;
  end

  api.getName = sideOf;
  function api.isPresent(side) return attached(side) ~= nil; end
  function api.getType(target) return table.unpack(attached(sideOf(target)) or {}); end

  function api.hasType(target, wanted)
    local types = attached(sideOf(target));
    return types and (types[1] == wanted or types[2] == wanted);
  end

  function api.getNames()
    local names = {};
    for _, side in ipairs(SIDES) do
      names[#names + 1] = attached(side) and side;
    end
    return names;
  end

  function api.getMethods(side)
    local names, types, methods = {}, attached(side);
    for name in pairs(methods or {}) do
      table.insert(names, name);
    end
    table.sort(names);
    return types and names;
  end

  function api.call(side, method, ...)
    local _, methods = attached(side);
    return methods and (methods[method] or error("No such method " .. method, 0))(...);
  end

  function api.wrap(side)
    local wrapped = setmetatable({}, { __name = "peripheral", name = side, type = api.getType(side) });
    for _, method in ipairs(api.getMethods(side) or {}) do
      wrapped[method] = function(...) return api.call(side, method, ...); end;
    end
    return attached(side) and wrapped;
  end

  function api.find(wanted, filter)
    local found = {};
    for _, side in ipairs(api.getNames()) do
      if api.hasType(side, wanted) and (not filter or filter(side, api.wrap(side))) then
        table.insert(found, api.wrap(side));
      end
    end
    return table.unpack(found);
  end

  return api;
end

-- Without a modem there is no fix at once; out of range there is none after the timeout.
function peripherals.gps(world, waitATick, sleep)
  local function locate(timeout)
    local turtle, hosts = world.turtle, world.gps;
    local modem = items.PERIPHERAL[turtle.left] == "modem" or items.PERIPHERAL[turtle.right] == "modem";
    local heard = hosts == true or (modem and hosts
      and (turtle.x - hosts.x) ^ 2 + (turtle.y - hosts.y) ^ 2 + (turtle.z - hosts.z) ^ 2 <= (hosts.range or 64) ^ 2);
    if heard then
      waitATick();
      return turtle.x, turtle.y, turtle.z;
    elseif modem then
      sleep(timeout or 2);
    end
    return nil;
  end
  return { locate = locate, CHANNEL_GPS = 65534 };
end

return peripherals;
