-- What the world double knows of Minecraft's items and blocks. Any other name is a solid block that drops itself.

local function named(values)
  local result = {};
  for name, value in pairs(values) do
    result["minecraft:" .. name] = value;
  end
  return result;
end

local function set(names)
  local result = {};
  for name in names:gmatch("%S+") do
    result["minecraft:" .. name] = true;
  end
  return result;
end

local items = {
  LIQUID = set("water lava"),
  REPLACEABLE = set("water lava short_grass tall_grass fern dead_bush snow"),
  FALLING = set("gravel sand red_sand"),
  UNBREAKABLE = set("bedrock barrier"),
  CONTAINER = set("chest barrel"),
  -- The turtle's upgrades that are peripherals, and their types.
  PERIPHERAL = {
    ["minecraft:crafting_table"] = "workbench",
    ["computercraft:wireless_modem_normal"] = "modem",
    ["computercraft:wireless_modem_advanced"] = "modem",
    ["computercraft:speaker"] = "speaker",
  },
  -- The tools, and the damage that each deals.
  TOOL = named({ diamond_pickaxe = 3, diamond_axe = 18, diamond_shovel = 3, diamond_hoe = 3, diamond_sword = 27 }),
  BUCKET_OF = named({ water = "minecraft:water_bucket", lava = "minecraft:lava_bucket" }),
  LIQUID_IN = named({ water_bucket = "minecraft:water", lava_bucket = "minecraft:lava" }),
};

local FUEL = named({
  coal = 80, charcoal = 80, coal_block = 800, lava_bucket = 1000, blaze_rod = 120, stick = 5, chest = 15,
  crafting_table = 15,
});
local DROPS = named({
  stone = "cobblestone", grass_block = "dirt", coal_ore = "coal", iron_ore = "raw_iron", diamond_ore = "diamond",
  deepslate = "cobbled_deepslate", glass = false, short_grass = false, tall_grass = false, fern = false,
});
local STACKS_OF_16 = set("bucket ender_pearl snowball egg");
local NOT_BLOCKS = set("coal charcoal stick diamond raw_iron iron_ingot blaze_rod bucket ender_pearl snowball egg "
  .. "beef leather rotten_flesh wheat bread apple");
local SOIL = set("dirt grass_block sand red_sand gravel clay snow");

function items.stackSize(name)
  if items.TOOL[name] or items.LIQUID_IN[name] then
    return 1;
  end
  return (STACKS_OF_16[name] or name:find("_sign$")) and 16 or 64;
end

function items.fuel(name)
  return FUEL[name] or ((name:find("_planks$") or name:find("_log$")) and 15) or nil;
end

function items.dropOf(block)
  if DROPS[block] == nil then
    return block;
  end
  return DROPS[block] and "minecraft:" .. DROPS[block] or nil;
end

function items.isBlock(name)
  return not NOT_BLOCKS[name] and not items.TOOL[name];
end

function items.breaks(tool, block)
  if tool == "minecraft:diamond_pickaxe" or tool == "minecraft:diamond_axe" or items.REPLACEABLE[block] then
    return true;
  end
  return tool == "minecraft:diamond_shovel" and SOIL[block] or block:find("_leaves$") ~= nil;
end

function items.tags(name)
  return {
    ["minecraft:logs"] = name:find("_log$") and true,
    ["minecraft:planks"] = name:find("_planks$") and true,
    ["c:ores"] = name:find("_ore$") and true,
  };
end

function items.detail(stack, detailed)
  local detail = { name = stack.name, count = stack.count };
  if detailed then
    detail.displayName = stack.name:match("[^:]*$"):gsub("_", " "):gsub("%f[%a]%a", string.upper);
    detail.maxCount, detail.tags, detail.itemGroups = items.stackSize(stack.name), items.tags(stack.name), {};
  end
  return detail;
end

return items;
