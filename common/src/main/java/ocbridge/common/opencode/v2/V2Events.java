package ocbridge.common.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import ocbridge.common.opencode.OpenCodeEvent;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.opencode.wire.Adapter;

final class V2Events {
    private V2Events() {}

    static Adapter.Frame decode(JsonNode json) {
        String type = json.path("type").asText();
        JsonNode data = json.path("data");
        SessionId session = new SessionId(
                data.path("sessionID").asText(data.at("/form/sessionID").asText()));
        OpenCodeEvent event = switch (type) {
            case "server.connected" -> new OpenCodeEvent.Connected();
            case "session.execution.succeeded",
                    "session.execution.failed",
                    "session.execution.interrupted",
                    "session.deleted",
                    "permission.asked",
                    "permission.replied",
                    "form.created",
                    "form.replied",
                    "form.cancelled" -> new OpenCodeEvent.Changed(session);
            case "session.retry.scheduled", "session.tool.called", "session.tool.success", "session.tool.failed" ->
                new OpenCodeEvent.Stirred(session);
            case "session.text.delta" ->
                new OpenCodeEvent.Wrote(
                        session,
                        data.path("assistantMessageID").asText()
                                + data.path("ordinal").asText(),
                        data.path("delta").asText());
            default -> null;
        };
        return new Adapter.Frame(type, Optional.ofNullable(event));
    }
}
