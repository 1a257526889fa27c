package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.agent.ToolServer;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.ToolServers;
import ocbridge.common.text.Json;

final class V2ToolServers {
    /** OpenCode offers a server's tools 100 ms after it says that it is connected, and no route tells when. */
    private static final Duration UNTIL_OFFERED = Duration.ofMillis(500);

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(25);

    private record Added(ToolServer server, String directory) {}

    /** One that an earlier run of the daemon added may have another port or secret. */
    private final Set<Added> added = ConcurrentHashMap.newKeySet();

    private final OpenCodeHttp wire;

    V2ToolServers(OpenCodeHttp wire) {
        this.wire = wire;
    }

    /** Returns once the model would be offered its tools. */
    void connect(ToolServer server, String directory) {
        if (added.contains(new Added(server, directory))
                && statusOf(server, directory).path("status").asText().equals("connected")) {
            return;
        }
        wire.call("/api/experimental/mcp/{}", server.name())
                .query(V2Adapter.DIRECTORY, directory)
                .send(
                        "PUT",
                        Json.object().set("config", ToolServers.config(server).put("codemode", false)));
        JsonNode status = statusOf(server, directory);
        for (long left = PATIENCE.dividedBy(PAUSE);
                left > 0 && status.path("status").asText("pending").equals("pending");
                left--) {
            sleep(PAUSE);
            status = statusOf(server, directory);
        }
        ToolServers.requireConnected(status);
        sleep(UNTIL_OFFERED);
        added.add(new Added(server, directory));
    }

    private JsonNode statusOf(ToolServer server, String directory) {
        return V2Projects.list(wire, "/api/mcp", directory)
                .valueStream()
                .filter(listed -> listed.path("name").asText().equals(server.name()))
                .findFirst()
                .orElseGet(Json::object)
                .path("status");
    }

    private static void sleep(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
