package ocbridge.e2e.matrix;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/**
 * An event as its reader sees it. One that the reader cannot decrypt keeps the type {@code m.room.encrypted}.
 *
 * @param encrypted whether it travelled encrypted
 * @param at when the homeserver took it
 */
public record TimelineEvent(String id, String sender, String type, JsonNode content, boolean encrypted, Instant at) {
    static TimelineEvent of(JsonNode event, boolean encrypted) {
        return new TimelineEvent(
                event.path("event_id").asText(),
                event.path("sender").asText(),
                event.path("type").asText(),
                event.path("content"),
                encrypted,
                Instant.ofEpochMilli(event.path("origin_server_ts").asLong()));
    }

    public String body() {
        return content.path("body").asText();
    }

    public boolean isMessage() {
        return type.equals("m.room.message");
    }

    public boolean isText() {
        return content.path("msgtype").asText().equals("m.text");
    }

    public boolean isNotice() {
        return content.path("msgtype").asText().equals("m.notice");
    }

    public boolean isEdit() {
        return content.at("/m.relates_to/rel_type").asText().equals("m.replace");
    }

    public boolean isUndecrypted() {
        return type.equals("m.room.encrypted");
    }
}
