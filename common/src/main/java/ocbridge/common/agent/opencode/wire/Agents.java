package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

public final class Agents {
    private Agents() {}

    /** @param name null for the default agent, which both generations list first */
    public static JsonNode find(JsonNode agents, String nameField, @Nullable String name) {
        return agents.valueStream()
                .filter(agent ->
                        name == null || name.equals(agent.path(nameField).asText()))
                .findFirst()
                .orElseThrow(() -> new BridgeException(Failure.Kind.AGENT_FAILED, "Agent not found: " + name));
    }
}
