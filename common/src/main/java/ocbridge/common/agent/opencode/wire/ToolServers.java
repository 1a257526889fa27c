package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import ocbridge.common.agent.ToolServer;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;

/** What the two generations have alike in taking an MCP server. Both forget it when they restart, so it is looked after before each prompt. */
public final class ToolServers {
    private ToolServers() {}

    public static ObjectNode config(ToolServer server) {
        ObjectNode config =
                Json.object().put("type", "remote").put("url", server.url()).put("oauth", false);
        config.putObject("headers").put("Authorization", server.authorization());
        return config;
    }

    public static void requireConnected(JsonNode status) {
        if (!status.path("status").asText().equals("connected")) {
            throw new BridgeException(
                    Failure.Kind.UPSTREAM_REFUSED,
                    "it cannot reach the turtle's tools; it must run on the daemon's machine");
        }
    }
}
