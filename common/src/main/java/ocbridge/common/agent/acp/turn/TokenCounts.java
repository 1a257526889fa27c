package ocbridge.common.agent.acp.turn;

import com.fasterxml.jackson.databind.JsonNode;

/** Reads the token counts that agents give in several places. */
public final class TokenCounts {
    private TokenCounts() {}

    /** Zero if the response to a prompt has none. */
    public static long ofResponse(JsonNode response) {
        JsonNode quota = response.at("/_meta/quota/token_count");
        long counted = of(response.path("usage"));
        return counted > 0
                ? counted
                : quota.path("input_tokens").asLong()
                        + quota.path("output_tokens").asLong();
    }

    static long of(JsonNode usage) {
        return usage.path("totalTokens")
                .asLong(usage.path("inputTokens").asLong()
                        + usage.path("outputTokens").asLong());
    }
}
