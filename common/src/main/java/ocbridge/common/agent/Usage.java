package ocbridge.common.agent;

import org.jspecify.annotations.Nullable;

/**
 * @param cost in dollars, as the agent reports it
 * @param model the last one that was called, if any
 */
public record Usage(
        long tokens,
        double cost,
        int reasoningParts,
        int toolParts,
        @Nullable ModelRef model) {
    public static final Usage NONE = new Usage(0, 0, 0, 0, null);

    public Usage plus(Usage later) {
        return new Usage(
                tokens + later.tokens,
                cost + later.cost,
                reasoningParts + later.reasoningParts,
                toolParts + later.toolParts,
                later.model == null ? model : later.model);
    }
}
