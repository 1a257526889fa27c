package ocbridge.e2e.turtle;

/** A world with three coal ores in a row, and the prompt with which the scripted model mines them, makes torches and returns. */
public final class CoalVein {
    public static final String WORLD = """
        {"turtle": {"x": 0, "y": 64, "z": 0, "facing": "north", "fuel": 500, "selected": 1,
                    "left": "minecraft:diamond_pickaxe", "right": "minecraft:crafting_table",
                    "inventory": [{"slot": 5, "name": "minecraft:stick", "count": 3}]},
         "blocks": {"0,64,-1": "minecraft:coal_ore", "0,64,-2": "minecraft:coal_ore", "0,64,-3": "minecraft:coal_ore",
                    "0,63,0": "minecraft:stone"}}""";

    public static final String MINE = """
        @tool turtle_act {"steps": [{"action": "dig"}, {"action": "forward"}, {"action": "dig"}, {"action": "forward"}, \
        {"action": "dig"}, {"action": "craft"}, {"action": "back", "times": 2}]}""";

    private CoalVein() {}
}
