package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import ocbridge.common.agent.ToolServer;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.ToolServers;
import ocbridge.common.text.Json;

record V2ToolServers(OpenCodeHttp wire) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(25);

    /** Returns once the model would be offered its tools. */
    void connect(ToolServer server, String directory) {
        wire.call("/api/experimental/mcp/{}", server.name())
                .query(V2Adapter.DIRECTORY, directory)
                .send(
                        "PUT",
                        Json.object().set("config", ToolServers.config(server).put("codemode", false)));
        JsonNode status = statusOf(server, directory);
        for (long left = PATIENCE.dividedBy(PAUSE);
                left > 0 && status.path("status").asText("pending").equals("pending");
                left--) {
            LockSupport.parkNanos(PAUSE.toNanos());
            status = statusOf(server, directory);
        }
        ToolServers.requireConnected(status);
    }

    private JsonNode statusOf(ToolServer server, String directory) {
        return V2Projects.list(wire, "/api/mcp", directory)
                .valueStream()
                .filter(listed -> listed.path("name").asText().equals(server.name()))
                .findFirst()
                .orElseGet(Json::object)
                .path("status");
    }
}
