package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.inbox.Inbox;

/** Lets an edit address the bot in a message that it ignored. Only the first such edit by the message's author counts. */
public record LateMentions(Inbox inbox, MatrixClient client) {
    void noteIgnored(RoomEvent event) {
        inbox.markIgnored(event);
    }

    /** The edit as a new message, in the original's thread and with its reply. Empty if it does not count. */
    Optional<Reading.Clear> asMessage(RoomEvent edit, Reading.Clear clear, EventId original) {
        if (!(Json.read(clear.content()).path("m.new_content") instanceof ObjectNode content)
                || !inbox.claimIgnored(original, edit)) {
            return Optional.empty();
        }

        return client.event(edit.room(), original)
                .filter(event -> !Json.read(event.json()).path("content").isEmpty())
                .map(event -> {
                    content.set("m.relates_to", contentOf(event).get("m.relates_to"));
                    return new Reading.Clear(clear.type(), Json.write(content), clear.origin());
                });
    }

    private JsonNode contentOf(RoomEvent event) {
        return client.read(event) instanceof Reading.Clear clear
                ? Json.read(clear.content())
                : Json.read(event.json()).path("content");
    }
}
