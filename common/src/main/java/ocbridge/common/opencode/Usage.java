package ocbridge.common.opencode;

/** @param cost in dollars, as OpenCode reckons it */
public record Usage(long tokens, double cost, int reasoningParts, int toolParts) {
    public static final Usage NONE = new Usage(0, 0, 0, 0);

    public Usage plus(Usage other) {
        return new Usage(
                tokens + other.tokens,
                cost + other.cost,
                reasoningParts + other.reasoningParts,
                toolParts + other.toolParts);
    }
}
