-- A world kept in a JSON file, so that it outlives the process and another one can watch it.

local json = require("craftos.json");
local worlds = require("craftos.world");

local function list(values)
  return #values > 0 and values or json.EMPTY_ARRAY;
end

local function save(path, world)
  local fields = world.snapshot();
  fields.turtle.inventory = list(fields.turtle.inventory);
  fields.protected, fields.unloaded = list(fields.protected), list(fields.unloaded);
  for key, stacks in pairs(fields.chests) do
    fields.chests[key] = list(stacks);
  end
  local file = assert(io.open(path .. ".new", "wb"));
  assert(file:write(json.serialise(fields)));
  assert(file:close());
  assert(os.rename(path .. ".new", path));
end

local function open(path)
  local file = assert(io.open(path, "rb"));
  local spec = assert(json.unserialise(file:read("*a")));
  file:close();
  return worlds.new(spec, function(world) save(path, world); end);
end

return { open = open };
