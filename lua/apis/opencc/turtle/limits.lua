-- The limits that the player sets on what orders may do.

local english = require("/apis/opencc/lang/en");
local position = require("/apis/opencc/turtle/position");

---@class opencc.Limits
---@field range integer
---@field fuelReserve integer
---@field maxActions integer

local SETTINGS = {
  { key = "range", name = "opencc.range", default = 64, description = "Blocks that the agent may go from the start." },
  { key = "fuelReserve", name = "opencc.fuel_reserve", default = 0, description = "Fuel that the agent may not use." },
  { key = "maxActions", name = "opencc.max_actions", default = 1000, description = "The agent's actions in a turn." },
};

local limits = {};

---@param settings table
function limits.define(settings)
  for _, setting in ipairs(SETTINGS) do
    settings.define(setting.name, { type = "number", default = setting.default, description = setting.description });
  end
end

---@param settings table
---@return opencc.Limits? values
---@return opencc.Failure? failure
function limits.read(settings)
  local values = {};
  for _, setting in ipairs(SETTINGS) do
    local saved = settings.get(setting.name);
    local value = saved == nil and setting.default or tonumber(saved);
    if not (value and value >= 0 and value <= 1e9 and value % 1 == 0) then
      return nil,
        { code = "invalid_setting", setting = setting.name, problem = "setting_count", detail = english.setting_count };
    end
    values[setting.key] = value;
  end
  return values;
end

---@param values opencc.Limits
---@param notes opencc.Journal
---@param action string
---@return string? reason Why the action may not be tried.
function limits.refusal(values, notes, action)
  if notes.attempts >= values.maxActions then
    return ("Limit reached: %d actions in a turn (opencc.max_actions)"):format(values.maxActions);
  end
  local pose, fuel = assert(notes.pose), turtle.getFuelLevel();
  local destination = position.after(pose, action);
  for axis, coordinate in pairs(destination or {}) do
    local distance = math.abs(coordinate - pose.start[axis]);
    -- A turtle that is out of range already may come back.
    if distance > values.range and distance > math.abs(pose.at[axis] - pose.start[axis]) then
      return ("Limit reached: %d blocks from the start (opencc.range)"):format(values.range);
    end
  end
  if destination and values.fuelReserve > 0 and fuel ~= "unlimited" and fuel <= values.fuelReserve then
    return ("Limit reached: %d fuel is kept in reserve (opencc.fuel_reserve)"):format(values.fuelReserve);
  end
  return nil;
end

return limits;
