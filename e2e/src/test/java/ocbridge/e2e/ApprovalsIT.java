package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.OpenCodeServer;
import org.junit.jupiter.api.Test;

class ApprovalsIT extends Approvals {
    @Override
    OpenCodeServer openCode() {
        return Shared.openCode();
    }

    @Override
    Chat open(RoomKind kind) {
        return kind.open();
    }

    @Override
    String shellTool() {
        return "shell";
    }

    @Override
    void allowElsewhere(String text) {
        JsonNode request = naming(
                text, openCode().api().get("/api/permission/request").ok().path("data"));
        String path = "/api/session/%s/permission/%s/reply"
                .formatted(
                        request.path("sessionID").asText(), request.path("id").asText());
        assertThat(openCode()
                        .api()
                        .post(path, Json.object().put("decision", "once"))
                        .status())
                .isBetween(200, 204);
    }

    @Test
    void aSubagentAsksInTheRoom() {
        Chat chat = open(RoomKind.PLAIN);
        assertThat(Posts.provokeRequest(chat, "@subagent", 1).body()).contains("A subagent", "echo hi");
        assertThat(chat.ask("!allow")).contains("tool said: hi");
    }
}
