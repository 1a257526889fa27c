-- The calls of the turtle API that an order may make, and their results as text.

---@class opencc.Step
---@field action string
---@field times integer?
---@field slot integer?
---@field count integer?
---@field side string?
---@field text string?
---@field detailed boolean?

---@class opencc.ActionKind
---@field fields string[] The fields of a step that are its arguments, in order.
---@field query boolean It changes nothing, so it needs no note and counts towards no limit.

local text = require("/apis/opencc/text");

local LONGEST_RESULT = 200;

local actions = {};

---@type table<string, opencc.ActionKind>
actions.KINDS = {};

---@param names string A name that ends in * also has Up and Down forms.
---@param fields string[]
---@param query boolean
local function define(names, fields, query)
  for name, star in names:gmatch("(%a+)(%*?)") do
    for _, suffix in ipairs(star == "*" and { "", "Up", "Down" } or { "" }) do
      actions.KINDS[name .. suffix] = { fields = fields, query = query };
    end
  end
end

define("forward back up down turnLeft turnRight equipLeft equipRight", {}, false);
define("dig* attack*", { "side" }, false);
define("place*", { "text" }, false);
define("drop* suck* refuel craft", { "count" }, false);
define("select", { "slot" }, false);
define("transferTo", { "slot", "count" }, false);
define("detect* compare* inspect* getSelectedSlot getFuelLevel getFuelLimit", {}, true);
define("compareTo getItemCount getItemSpace", { "slot" }, true);
define("getItemDetail", { "slot", "detailed" }, true);

---@param step opencc.Step Its action is a known one.
---@return any ... The arguments of its call.
function actions.arguments(step)
  local values, count = {}, 0;
  for index, field in ipairs(actions.KINDS[step.action].fields) do
    local value = step[field];
    if value ~= nil then
      values[index], count = type(value) == "string" and text.fromUtf8(value) or value, index;
    end
  end
  return table.unpack(values, 1, count);
end

---@param name string
---@param ... any
---@return table outcome What `pcall` gives, packed.
function actions.call(name, ...)
  if name == "craft" and not turtle.craft then
    return table.pack(true, false, "No crafting table is equipped");
  end
  return table.pack(pcall(turtle[name], ...));
end

---@param outcome table Of a call that failed or threw.
---@return string
function actions.reason(outcome)
  return tostring(outcome[outcome[1] and 3 or 2] or "The game gave no reason");
end

---@param properties table?
---@return string
local function listed(properties)
  local entries = {};
  for key, value in pairs(properties or {}) do
    table.insert(entries, key .. "=" .. tostring(value));
  end
  table.sort(entries);
  return #entries > 0 and " {" .. table.concat(entries, ", ") .. "}" or "";
end

---@param item table
---@return string
local function describeItem(item)
  local details = { displayName = item.displayName, damage = item.damage, maxCount = item.maxCount };
  for _, enchantment in ipairs(item.enchantments or {}) do
    details[enchantment.name] = enchantment.level;
  end
  return ("%s x%d%s"):format(item.name, item.count, listed(details));
end

---@param name string A query.
---@param first any Its first result.
---@param second any
---@return string
function actions.describe(name, first, second)
  local description = tostring(first);
  if name:find("^inspect") then
    description = first and second.name .. listed(second.state) or "minecraft:air";
  elseif name == "getItemDetail" then
    description = first and describeItem(first) or "empty";
  end
  return description:sub(1, LONGEST_RESULT);
end

return actions;
