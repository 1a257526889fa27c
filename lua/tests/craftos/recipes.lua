-- Crafting recipes, matched against a turtle's 4x4 grid.

-- Rows are separated by slashes, and a dot is an empty slot. None is larger than the 3x3 window.
local RECIPES = {
  { shape = "L", count = 4, result = function(log) return (log:gsub("_log$", "_planks")); end },
  { shape = "P/P", count = 4, result = "minecraft:stick" },
  { shape = "C/S", count = 4, result = "minecraft:torch" },
  { shape = "CCC/CCC/CCC", count = 1, result = "minecraft:coal_block" },
  { shape = "B", count = 9, result = "minecraft:coal" },
  { shape = "PP/PP", count = 1, result = "minecraft:crafting_table" },
  { shape = "PPP/P.P/PPP", count = 1, result = "minecraft:chest" },
  { shape = "OOO/O.O/OOO", count = 1, result = "minecraft:furnace" },
  { shape = "DDD/.S./.S.", count = 1, result = "minecraft:diamond_pickaxe" },
};
local INGREDIENTS = {
  L = "_log$", P = "_planks$", C = ":coal$", S = ":stick$", B = ":coal_block$", O = ":cobblestone$", D = ":diamond$",
};

local function letterOf(stack)
  for letter, pattern in pairs(INGREDIENTS) do
    if stack.name:find(pattern) then
      return letter;
    end
  end
  return "?";
end

-- The smallest rectangle that holds every stack, so a stray item spoils any recipe.
local function shapeOf(stacks)
  local letters, top, bottom, left, right = {}, 3, 0, 3, 0;
  for _, stack in ipairs(stacks) do
    local row, column = math.floor((stack.slot - 1) / 4), (stack.slot - 1) % 4;
    top, bottom = math.min(top, row), math.max(bottom, row);
    left, right = math.min(left, column), math.max(right, column);
    letters[stack.slot] = letterOf(stack);
  end
  local rows = {};
  for row = top, bottom do
    local line = "";
    for column = left, right do
      line = line .. (letters[row * 4 + column + 1] or ".");
    end
    table.insert(rows, line);
  end
  return table.concat(rows, "/");
end

-- The name and count of what one craft gives, or nil.
local function match(stacks)
  local shape = shapeOf(stacks);
  for _, recipe in ipairs(RECIPES) do
    if recipe.shape == shape then
      return type(recipe.result) == "string" and recipe.result or recipe.result(stacks[1].name), recipe.count;
    end
  end
  return nil;
end

return { match = match };
