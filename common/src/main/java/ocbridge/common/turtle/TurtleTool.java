package ocbridge.common.turtle;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import ocbridge.common.text.Json;

/** The tools as the model reads of them. */
public enum TurtleTool {
    STATE("""
            Reads the Minecraft turtle that you drive: position, facing, fuel, inventory, the blocks in front, above and below, \
            and peripherals. If an order is under way, it waits for that and reports it. Call it first, and after any error. \
            North is -z, east is +x and up is +y. With origin "start" there is no GPS: position and facing are counted from \
            where it began, taken as 0,0,0 facing north."""),
    ACT("""
            Has the turtle do these steps in order, by the names of ComputerCraft's turtle API. It stops at the first failure, and \
            returns what was done, the game's reason and the new state. Each move burns 1 fuel; to refuel, select coal or wood and \
            use refuel. It cannot move into a block, so dig first, and dig again where gravel or sand has fallen. It sees and \
            reaches only in front, above and below, so turn to look aside. It has 16 slots, and loot that does not fit is lost. \
            craft needs a crafting table equipped, the recipe laid out in the top left 3x3 slots (1-3, 5-7, 9-11), and all other \
            slots empty. The player has set a range, a fuel reserve and a number of actions for your turn. The turtle stops when \
            your turn ends, so wait for a long order with turtle_state."""),
    RUN("""
            Runs a Lua program on the turtle, for work too long to step through, and returns what it prints and its errors. A person \
            approves each program first, so prefer turtle_act. It has the turtle API, print and sleep, under the same limits, and no \
            files, network, events or coroutines. Peripherals can only be read. A loop that calls neither turtle nor sleep for 7 seconds is ended.""");

    private final String description;

    TurtleTool(String description) {
        this.description = description;
    }

    public static Optional<TurtleTool> named(String name) {
        return Arrays.stream(values())
                .filter(tool -> tool.wireName().equals(name))
                .findFirst();
    }

    public String wireName() {
        return "turtle_" + name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }

    /** The JSON Schema of its arguments. */
    public JsonNode schema() {
        return Json.read(
                switch (this) {
                    case STATE -> """
                    {"type": "object", "properties": {}}""";
                    case ACT -> """
                    {"type": "object", "required": ["steps"], "properties": {"steps": {"type": "array", "maxItems": %d, "items": {
                      "type": "object", "required": ["action"], "properties": {
                        "action": {"type": "string", "enum": %s},
                        "times": {"type": "integer", "minimum": 1, "maximum": %d, "description": "Repeats this step alone"},
                        "slot": {"type": "integer", "minimum": 1, "maximum": 16, "description": "For select, transferTo, compareTo and getItem*"},
                        "count": {"type": "integer", "minimum": 0, "maximum": 64, "description": "For drop*, suck*, transferTo, refuel and craft"},
                        "side": {"type": "string", "enum": ["left", "right"], "description": "The tool for dig* and attack*"},
                        "text": {"type": "string", "description": "For place* of a sign"},
                        "detailed": {"type": "boolean", "description": "For getItemDetail"}}}}}}""".formatted(Task.MAX_STEPS, Json.write(Step.ACTIONS.keySet()), Step.MAX_TIMES);
                    case RUN -> """
                    {"type": "object", "required": ["program"], "properties": {"program": {"type": "string", "maxLength": %d}}}""".formatted(Task.MAX_PROGRAM);
                });
    }
}
