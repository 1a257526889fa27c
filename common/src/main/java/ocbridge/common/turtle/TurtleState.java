package ocbridge.common.turtle;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;

/**
 * @param origin {@code gps}, or {@code start} if the position is counted from where the turtle began
 * @param uncertain whether a move or a turn may have gone uncounted
 * @param fuel a number, or {@code unlimited}
 */
public record TurtleState(
        Position position,
        String facing,
        String origin,
        boolean uncertain,
        String fuel,
        int selected,
        List<Stack> inventory,
        Around blocks,
        List<Peripheral> peripherals,
        Limits limits) {
    private static final int SLOTS = 16;
    private static final int SIDES = 6;

    public record Position(int x, int y, int z) {
        Position plus(int east, int up, int south) {
            return new Position(x + east, y + up, z + south);
        }

        @Override
        public String toString() {
            return "%d, %d, %d".formatted(x, y, z);
        }
    }

    public record Stack(int slot, String name, int count) {}

    public record Around(String front, String up, String down) {}

    public record Peripheral(String side, String type) {}

    public record Limits(int range, int fuelReserve, int actionsLeft) {}

    public record Block(Position position, String name) {}

    static TurtleState read(JsonNode state) {
        JsonNode position = state.path("position");
        JsonNode limits = state.path("limits");
        String facing = state.path("facing").asText();
        return new TurtleState(
                new Position(
                        position.path("x").asInt(),
                        position.path("y").asInt(),
                        position.path("z").asInt()),
                facing.matches("north|east|south|west") ? facing : "unknown",
                state.path("origin").asText().equals("gps") ? "gps" : "start",
                state.path("uncertain").asBoolean(),
                state.path("fuel").isNumber()
                        ? Integer.toString(state.path("fuel").asInt())
                        : "unlimited",
                state.path("selected").asInt(),
                Untrusted.list(
                        state.path("inventory"),
                        SLOTS,
                        stack -> new Stack(
                                stack.path("slot").asInt(),
                                name(stack, "name"),
                                stack.path("count").asInt())),
                new Around(
                        name(state.path("blocks"), "front"),
                        name(state.path("blocks"), "up"),
                        name(state.path("blocks"), "down")),
                Untrusted.list(
                        state.path("peripherals"), SIDES, one -> new Peripheral(name(one, "side"), name(one, "type"))),
                new Limits(
                        limits.path("range").asInt(),
                        limits.path("fuelReserve").asInt(),
                        limits.path("actionsLeft").asInt()));
    }

    private static String name(JsonNode holder, String field) {
        return Untrusted.line(holder.path(field), Untrusted.MAX_NAME);
    }

    /** The blocks around it, where their place is known. */
    List<Block> placedBlocks() {
        Stream<Block> front = switch (facing) {
            case "north" -> Stream.of(new Block(position.plus(0, 0, -1), blocks.front()));
            case "east" -> Stream.of(new Block(position.plus(1, 0, 0), blocks.front()));
            case "south" -> Stream.of(new Block(position.plus(0, 0, 1), blocks.front()));
            case "west" -> Stream.of(new Block(position.plus(-1, 0, 0), blocks.front()));
            default -> Stream.empty();
        };
        return Stream.concat(
                        front,
                        Stream.of(
                                new Block(position.plus(0, 1, 0), blocks.up()),
                                new Block(position.plus(0, -1, 0), blocks.down())))
                .toList();
    }
}
