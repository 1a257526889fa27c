package ocbridge.e2e.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import ocbridge.e2e.rig.Json;
import org.jspecify.annotations.Nullable;

/**
 * One request that the model received.
 *
 * @param text the last user message
 * @param systemText the system messages, and the updates to them that v2 sends as the user's
 * @param tools the names of the tools on offer
 * @param finishedAt when the answer ended or OpenCode hung up; null until then
 */
public record ModelCall(
        String text,
        String systemText,
        Kind kind,
        List<String> tools,
        Instant startedAt,
        @Nullable Instant finishedAt) {
    public enum Kind {
        PROMPT,
        /** The request that follows a tool's run. It carries the same text as its prompt. */
        TOOL_RESULT,
        COMPACTION
    }

    public boolean finished() {
        return finishedAt != null;
    }

    ModelCall finish() {
        return new ModelCall(text, systemText, kind, tools, startedAt, Instant.now());
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("text", text)
                .put("kind", kind.name().toLowerCase(Locale.ROOT))
                .put("started_at", epochSeconds(startedAt))
                .put("finished_at", finishedAt == null ? null : Double.valueOf(epochSeconds(finishedAt)));
        tools.forEach(json.putArray("tools")::add);
        return json;
    }

    private static double epochSeconds(Instant instant) {
        return instant.toEpochMilli() / 1000.0;
    }
}
