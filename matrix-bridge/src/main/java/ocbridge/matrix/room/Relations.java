package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import org.jspecify.annotations.Nullable;

/** A message's thread, and the message that it replies to. */
record Relations(@Nullable EventId thread, @Nullable EventId repliedTo) {
    static Relations of(JsonNode content) {
        JsonNode relation = content.path("m.relates_to");
        boolean inThread = relation.path("rel_type").asText().equals("m.thread");
        // For clients without threads, each message in a thread is also marked as a reply to the one before.
        boolean isFallback = inThread && relation.path("is_falling_back").asBoolean();
        return new Relations(
                inThread ? id(relation.path("event_id")) : null,
                isFallback ? null : id(relation.at("/m.in_reply_to/event_id")));
    }

    /** The message that an edit replaces. */
    static Optional<EventId> replaced(JsonNode content) {
        JsonNode relation = content.path("m.relates_to");
        return Optional.ofNullable(id(relation.path("event_id")))
                .filter(original -> relation.path("rel_type").asText().equals("m.replace"));
    }

    static @Nullable EventId id(JsonNode node) {
        return Json.text(node)
                .filter(id -> id.matches("\\$[!-~]{1,254}"))
                .map(EventId::new)
                .orElse(null);
    }
}
