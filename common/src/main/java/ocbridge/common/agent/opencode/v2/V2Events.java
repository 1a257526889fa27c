package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.opencode.wire.Adapter;

final class V2Events {
    private V2Events() {}

    static Adapter.Frame decode(JsonNode json) {
        String type = json.path("type").asText();
        JsonNode data = json.path("data");
        SessionId session = new SessionId(
                data.path("sessionID").asText(data.at("/form/sessionID").asText()));
        AgentEvent event = switch (type) {
            case "server.connected" -> new AgentEvent.Connected();
            case "session.execution.succeeded",
                    "session.execution.failed",
                    "session.execution.interrupted",
                    "session.deleted",
                    "permission.asked",
                    "permission.replied",
                    "form.created",
                    "form.replied",
                    "form.cancelled" -> new AgentEvent.Changed(session);
            case "session.retry.scheduled", "session.tool.called", "session.tool.success", "session.tool.failed" ->
                new AgentEvent.Progressed(session);
            case "session.inbox.delivered" ->
                new AgentEvent.Prompted(
                        session, new MessageId(data.path("inboxID").asText()));
            case "session.text.delta" ->
                new AgentEvent.TextDelta(
                        session,
                        data.path("assistantMessageID").asText()
                                + data.path("ordinal").asText(),
                        data.path("delta").asText());
            default -> null;
        };
        return new Adapter.Frame(type, Optional.ofNullable(event));
    }
}
