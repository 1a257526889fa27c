package ocbridge.common.agent.acp;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.ToolServer;
import ocbridge.common.agent.acp.profile.AgentProfile;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;

/** What an agent takes only when a session is opened. When it changes, the session must be opened again. */
record SessionTerms(ObjectNode meta, List<ToolServer> servers) {
    static SessionTerms of(AgentProfile profile, ToolPolicy policy, List<ToolServer> servers) {
        ObjectNode meta = profile.sessionMeta(policy);
        servers.forEach(server -> profile.allowTools(meta, server.name()));
        return new SessionTerms(meta, servers);
    }

    ObjectNode params(AgentRun run, String directory) {
        if (!servers.isEmpty()
                && !run.initialized()
                        .at("/agentCapabilities/mcpCapabilities/http")
                        .asBoolean()) {
            throw new BridgeException(
                    Failure.Kind.UPSTREAM_REFUSED, "it takes no MCP server, so it cannot drive a turtle");
        }
        ObjectNode params = Json.object().put("cwd", directory);
        ArrayNode listed = params.putArray("mcpServers");
        servers.forEach(server -> listed.addObject()
                .put("type", "http")
                .put("name", server.name())
                .put("url", server.url())
                .putArray("headers")
                .addObject()
                .put("name", "Authorization")
                .put("value", server.authorization()));
        return meta.isEmpty() ? params : params.set("_meta", meta);
    }
}
