package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import ocbridge.common.text.Json;
import ocbridge.matrix.attachment.SentFile;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;

/** A message as clients show it now, by the specification's rules for event replacements. */
record ShownMessage(UserId sender, String text, List<SentFile> files) {
    private static final Comparator<RoomEvent> OLDEST_FIRST = Comparator.comparingLong(
                    (RoomEvent edit) -> rawJson(edit).path("origin_server_ts").asLong())
            .thenComparing(edit -> edit.id().value());

    /** Empty if it was deleted, or its latest version cannot be read. An edit's id stands for the edited message. */
    static Optional<ShownMessage> fetch(MatrixClient client, RoomId room, EventId id) {
        return client.event(room, id)
                .flatMap(event -> Relations.replaced(rawJson(event).path("content"))
                        .map(original -> client.event(room, original))
                        .orElse(Optional.of(event)))
                .flatMap(original -> read(client, original));
    }

    private static Optional<ShownMessage> read(MatrixClient client, RoomEvent original) {
        if (isRedacted(original) || !(client.read(original) instanceof Reading.Clear clear)) {
            return Optional.empty();
        }
        JsonNode content = Json.read(clear.content());
        if (Relations.replaced(content).isPresent()) {
            return Optional.empty();
        }
        boolean isReply = content.path("m.relates_to").has("m.in_reply_to");
        return latestContent(client, original, clear).map(latest -> {
            String body = Json.text(latest.path("body")).orElse("");
            String text = (isReply ? Message.withoutQuote(body) : body).strip();
            return new ShownMessage(original.sender(), text, SentFile.in(original.id(), latest));
        });
    }

    private static Optional<JsonNode> latestContent(MatrixClient client, RoomEvent original, Reading.Clear first) {
        List<RoomEvent> newestFirst = client.edits(original).stream()
                .filter(edit -> mayReplace(edit, original))
                .sorted(OLDEST_FIRST.reversed())
                .toList();
        for (RoomEvent edit : newestFirst) {
            Reading reading = client.read(edit);
            if (reading instanceof Reading.KeyMissing) {
                // An older version could say the opposite of what the room shows.
                return Optional.empty();
            }
            if (reading instanceof Reading.Clear clear
                    && clear.type().equals(first.type())
                    && clear.origin() != Reading.Origin.FOREIGN_DEVICE) {
                JsonNode content = Json.read(clear.content());
                if (Relations.replaced(content).equals(Optional.of(original.id()))
                        && content.path("m.new_content").isObject()) {
                    return Optional.of(content.path("m.new_content"));
                }
            }
        }
        return Optional.of(Json.read(first.content()));
    }

    /** What can be told without decrypting. */
    private static boolean mayReplace(RoomEvent edit, RoomEvent original) {
        return edit.sender().equals(original.sender())
                && !isRedacted(edit)
                && !rawJson(edit).has("state_key")
                && !rawJson(original).has("state_key")
                && (isEncrypted(edit) || !isEncrypted(original));
    }

    private static boolean isRedacted(RoomEvent event) {
        JsonNode rawJson = rawJson(event);
        return rawJson.path("content").isEmpty() || rawJson.path("unsigned").has("redacted_because");
    }

    private static boolean isEncrypted(RoomEvent event) {
        return rawJson(event).path("type").asText().equals("m.room.encrypted");
    }

    private static JsonNode rawJson(RoomEvent event) {
        return Json.read(event.json());
    }
}
