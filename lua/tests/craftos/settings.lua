-- The `settings` API and the `set` program.

local FILE = ".settings";

local function literal(value)
  if type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or (tostring(value):gsub("inf", "1/0"));
  end
  local entries = {};
  for key, member in pairs(value) do
    table.insert(entries, ("[ %s ] = %s"):format(literal(key), literal(member)));
  end
  return "{ " .. table.concat(entries, ", ") .. " }";
end

-- Tables go in and come out as copies.
local function copy(value)
  return type(value) == "table" and load("return " .. literal(value))() or value;
end

local settings = {};

function settings.boot(drive)
  local loadFile = load("return " .. (drive.read(FILE) or "{}"), FILE, "t", {});
  local values = loadFile and loadFile() or {};
  local definitions = {};
  local api = {};

  function api.define(name, options)
    definitions[name] = options;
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
    local definition = definitions[name] or {};
    return { type = definition.type, default = definition.default, description = definition.description };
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
    local entries = {};
    for name, value in pairs(values) do
      table.insert(entries, ("  [ %q ] = %s,\n"):format(name, literal(value)));
    end
    table.sort(entries);
    drive.write(FILE, "{\n" .. table.concat(entries) .. "}");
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
