package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Collectors;
import ocbridge.common.text.Json;
import ocbridge.matrix.attachment.SentFile;
import ocbridge.matrix.client.EventId;

/** What an {@code m.room.message} from an allowed user means to the bridge. */
sealed interface Message {
    record Text(String body) implements Message {}

    record Edit(EventId original, String body) implements Message {}

    /** One file, or a gallery. The caption is empty if there is none. */
    record File(String caption) implements Message {}

    /** A recording that its client marked as speech. Any other sound is a file. */
    record VoiceNote(String caption) implements Message {}

    /** A location, a sticker, or a type that is not known. */
    record Unsupported() implements Message {}

    /** Another bot's notice, a redacted event, a verification request. */
    record Ignored() implements Message {}

    static Message of(JsonNode content) {
        JsonNode relation = content.path("m.relates_to");
        if (relation.path("rel_type").asText().equals("m.replace")) {
            String body = withoutQuote(
                            Json.text(content.at("/m.new_content/body")).orElse(""))
                    .strip();
            EventId original = Relations.id(relation.path("event_id"));
            return body.isEmpty() || original == null ? new Ignored() : new Edit(original, body);
        }
        String body = Json.text(content.path("body")).orElse("");
        String said = (relation.has("m.in_reply_to") ? withoutQuote(body) : body).strip();
        if (content.path("msgtype").asText().equals("m.audio")
                && (content.has("org.matrix.msc3245.voice") || content.has("m.voice"))) {
            return new VoiceNote(SentFile.caption(content, said));
        }
        return switch (content.path("msgtype").asText()) {
            case "m.text", "m.emote" -> said.isEmpty() ? new Ignored() : new Text(said);
            case "", "m.notice", "m.key.verification.request" -> new Ignored();
            default -> SentFile.anyIn(content) ? new File(SentFile.caption(content, said)) : new Unsupported();
        };
    }

    /** Older clients start a reply with the message that it answers. A quote that the user typed has no sender. */
    static String withoutQuote(String body) {
        return body.startsWith("> <@") || body.startsWith("> * <@")
                ? body.lines().dropWhile(line -> line.startsWith(">")).collect(Collectors.joining("\n"))
                : body;
    }
}
