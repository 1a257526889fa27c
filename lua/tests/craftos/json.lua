-- The JSON half of `textutils`. It is not symmetric: bytes go out as Latin-1, and escapes come in as UTF-8.

local charset = require("craftos.charset");

local function constant(name)
  return setmetatable({}, { __newindex = function() error("attempt to mutate textutils." .. name, 2); end });
end

local json = { EMPTY_ARRAY = constant("empty_json_array"), NULL = constant("json_null") };

local UNESCAPED = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\" };
local ESCAPED = {};
for letter, character in pairs(UNESCAPED) do
  ESCAPED[character] = "\\" .. letter;
end
UNESCAPED["/"] = "/";

local function quote(text)
  return '"' .. text:gsub('[\0-\31"\\\127-\255]', function(byte)
    return ESCAPED[byte] or ("\\u%04X"):format(byte:byte());
  end) .. '"';
end

local function encode(value, seen)
  local kind = type(value);
  if value == nil or value == json.NULL then
    return "null";
  elseif value == json.EMPTY_ARRAY then
    return "[]";
  elseif kind == "string" then
    return quote(value);
  elseif kind == "number" or kind == "boolean" then
    return tostring(value);
  elseif kind ~= "table" then
    error("Cannot serialize type " .. kind, 0);
  elseif seen[value] then
    error("Cannot serialize table with " .. seen[value] .. " entries", 0);
  end

  seen[value] = "recursive";
  local members, items, length = {}, {}, 0;
  for key, member in pairs(value) do
    if type(key) == "string" then
      table.insert(members, quote(key) .. ":" .. encode(member, seen));
    elseif type(key) == "number" then
      length = math.max(length, key);
    end
  end
  for index = 1, length do
    items[index] = encode(value[index], seen);
  end
  seen[value] = "repeated";
  if #members == 0 and #items > 0 then
    return "[" .. table.concat(items, ",") .. "]";
  end
  return "{" .. table.concat(members, ",") .. "}";
end

function json.serialise(value, options)
  assert(value ~= nil, "bad argument #1 (table, string, number or boolean expected, got nil)");
  assert(options == nil, "the double takes no JSON options");
  return encode(value, {});
end

local function decode(source)
  local position = 1;

  local function take(pattern)
    local found = source:match("^" .. pattern, position);
    position = position + #(found or "");
    return found;
  end

  local function token(pattern)
    take("[ \t\r\n]*");
    return take(pattern);
  end

  local function need(found, what)
    return found or error(("Malformed JSON at position %d: expected %s."):format(position, what), 0);
  end

  local function restOfString()
    local parts = {};
    while not take('"') do
      local escape = take("\\u%x%x%x%x");
      table.insert(parts, escape and charset.utf8Char(tonumber(escape:sub(3), 16))
        or take("\\") and need(UNESCAPED[take(".")], "an escape")
        or need(take('[^\0-\31"\\]+'), "text"));
    end
    return table.concat(parts);
  end

  local function value()
    if token('"') then
      return restOfString();
    elseif take("{[ \t\r\n]*}") then
      return {};
    elseif take("%[[ \t\r\n]*%]") then
      return json.EMPTY_ARRAY;
    elseif take("{") then
      local object = {};
      repeat
        need(token('"'), "a key");
        local key = restOfString();
        need(token(":"), "':'");
        object[key] = value();
      until need(token("[,}]"), "',' or '}'") == "}";
      return object;
    elseif take("%[") then
      local array, length = {}, 0;
      repeat
        length = length + 1;
        array[length] = value();
      until need(token("[,%]]"), "',' or ']'") == "]";
      return array;
    elseif take("null") then
      return nil;
    end
    local boolean = take("true") or take("false");
    if boolean then
      return boolean == "true";
    end
    return need(tonumber(take("%-?%d[%d.eE+-]*") or ""), "a value");
  end

  local result = value();
  need(token("$"), "the end");
  return result;
end

function json.unserialise(source, options)
  assert(type(source) == "string", "bad argument #1 (string expected, got " .. type(source) .. ")");
  assert(options == nil, "the double takes no JSON options");
  local ok, result = pcall(decode, source);
  if ok then
    return result;
  end
  return nil, result;
end

return json;
