package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.opencode.wire.Adapter;
import org.jspecify.annotations.Nullable;

final class V1Events {
    private static final int MAX_OPEN_PARTS = 2000;

    /** A delta does not say whether it is text or reasoning; the update that opened its part did. */
    private final Set<String> openTextParts = ConcurrentHashMap.newKeySet();

    Adapter.Frame decode(JsonNode json) {
        String type = json.at("/payload/type").asText();
        JsonNode data = json.at("/payload/properties");
        SessionId session = new SessionId(
                data.path("sessionID").asText(data.at("/part/sessionID").asText()));
        String part = data.path("partID").asText();
        AgentEvent event = switch (type) {
            case "server.connected" -> new AgentEvent.Connected();
            case "session.idle",
                    "session.error",
                    "session.deleted",
                    "permission.asked",
                    "permission.replied",
                    "question.asked",
                    "question.replied",
                    "question.rejected" -> new AgentEvent.Changed(session);
            case "session.status" ->
                data.at("/status/type").asText().equals("retry") ? new AgentEvent.Progressed(session) : null;
            case "message.updated" ->
                data.at("/info/role").asText().equals("user")
                        ? new AgentEvent.Prompted(
                                new SessionId(data.at("/info/sessionID").asText()),
                                new MessageId(data.at("/info/id").asText()))
                        : null;
            case "todo.updated" -> new AgentEvent.Progressed(session);
            case "message.part.updated" -> partUpdated(session, data.path("part"));
            case "message.part.delta" ->
                openTextParts.contains(part)
                        ? new AgentEvent.TextDelta(
                                session, part, data.path("delta").asText())
                        : null;
            default -> null;
        };
        return new Adapter.Frame(type, Optional.ofNullable(event));
    }

    private @Nullable AgentEvent partUpdated(SessionId session, JsonNode part) {
        String type = part.path("type").asText();
        if (type.equals("text")
                && part.at("/time/start").isNumber()
                && !part.at("/time/end").isNumber()) {
            if (openTextParts.size() >= MAX_OPEN_PARTS) {
                openTextParts.clear();
            }
            openTextParts.add(part.path("id").asText());
        } else {
            openTextParts.remove(part.path("id").asText());
        }
        return type.equals("tool") ? new AgentEvent.Progressed(session) : null;
    }
}
