-- The `settings` API and the `set` program.

local fs = require("craftos.fs");

local FILE = ".settings";

local function literal(value, indent)
  if type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or (tostring(value):gsub("inf", "1/0"));
  end
  indent = indent or "";
  local lines = {};
  for key, member in pairs(value) do
    local bare = type(key) == "string" and key:find("^[%a_][%w_]*$") and load("local " .. key);
    local name = bare and key or "[ " .. literal(key) .. " ]";
    table.insert(lines, ("%s  %s = %s,\n"):format(indent, name, literal(member, indent .. "  ")));
  end
  table.sort(lines);
  return #lines == 0 and "{}" or "{\n" .. table.concat(lines) .. indent .. "}";
end

-- Tables go in and come out as copies.
local function copy(value)
  return type(value) == "table" and load("return " .. literal(value))() or value;
end

local settings = {};

-- `textutils.serialise`, except that a list is written with its indices.
function settings.serialise(value)
  return literal(value);
end

function settings.unserialise(text)
  local ok, value = pcall(load("return " .. text, "unserialize", "t", {}));
  if ok then
    return value;
  end
  return nil;
end

function settings.boot(drive)
  local loadFile = load("return " .. (drive.read(FILE) or "{}"), FILE, "t", {});
  local values = loadFile and loadFile() or {};
  local definitions = {};
  local api = {};

  function api.define(name, options)
    definitions[name] = copy(options);
  end

  function api.get(name, default)
    if values[name] ~= nil then
      return copy(values[name]);
    elseif default ~= nil then
      return default;
    end
    return api.getDetails(name).default;
  end

  function api.getDetails(name)
    local details = copy(definitions[name] or {});
    details.changed, details.value = values[name] ~= nil, values[name];
    if not details.changed then
      details.value = details.default;
    end
    return details;
  end

  function api.getNames()
    local names = {};
    for name in pairs(definitions) do
      table.insert(names, name);
    end
    for name in pairs(values) do
      names[#names + 1] = not definitions[name] and name or nil;
    end
    table.sort(names);
    return names;
  end

  function api.set(name, value)
    local wanted = api.getDetails(name).type;
    if value == nil or (wanted and wanted ~= type(value)) then
      error(("bad argument #2 (%s expected, got %s)"):format(wanted or "value", type(value)), 2);
    end
    values[name] = copy(value);
  end

  function api.unset(name)
    values[name] = nil;
  end

  function api.save()
    local file = fs.new(drive).open(FILE, "w");
    if not file then
      return false;
    end
    file.write(literal(values));
    return true;
  end

  return api;
end

local function coerce(word)
  if word == "true" or word == "false" then
    return word == "true";
  end
  return tonumber(word) or word;
end

function settings.setProgram(globals, name, word)
  local api, print = globals.settings, globals.print;
  assert(name, "the double's `set` needs a name");
  if not word then
    return print(name .. " is " .. literal(api.get(name)));
  end
  local value, wanted = coerce(word), api.getDetails(name).type;
  if word == "nil" then
    api.unset(name);
    print(literal(name) .. " unset");
  elseif wanted and wanted ~= type(value) then
    print(literal(word) .. " is not a valid " .. wanted .. ".");
  else
    api.set(name, value);
    print(literal(name) .. " set to " .. literal(value));
  end
  api.save();
end

return settings;
