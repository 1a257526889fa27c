package ocbridge.common.agent.opencode.v2;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.text.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session's extra system text. OpenCode keeps it, so it is sent only when it changes, and once after our restart. */
final class V2Instructions {
    private static final Logger LOG = LoggerFactory.getLogger(V2Instructions.class);
    private static final int MAX_REMEMBERED = 2000;

    private final OpenCodeHttp wire;
    private final Map<SessionId, String> sent = new ConcurrentHashMap<>();

    V2Instructions(OpenCodeHttp wire) {
        this.wire = wire;
    }

    void set(SessionId session, String text) {
        if (text.isEmpty() || text.equals(sent.get(session))) {
            return;
        }
        if (sent.size() >= MAX_REMEMBERED) {
            sent.clear();
        }
        // If the response is lost, OpenCode may hold either text.
        sent.remove(session);
        int status = wire.call("/api/experimental/session/{}/instructions/entries/ocbridge", session.value())
                .exchange("PUT", Json.object().put("value", text))
                .status();
        // The route is experimental, and a prompt is worth running without it.
        if (status / 100 != 2) {
            LOG.warn("OpenCode answered {} to the instructions for session {}", status, session.value());
        }
        if (status < 500) {
            sent.put(session, text);
        }
    }
}
