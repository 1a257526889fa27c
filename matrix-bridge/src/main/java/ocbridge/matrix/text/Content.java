package ocbridge.matrix.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;

/** The content of the bot's events. {@code m.mentions} is in every message, so that "@room" pings nobody. */
public final class Content {
    /** Synapse takes 48,385 bytes of content in an encrypted room. */
    private static final int MAX_BYTES = 40_000;

    public static final String FILE_TEXT = "ocbridge.text";
    public static final String MARKDOWN = "text/markdown";
    public static final String DIFF = "text/x-diff";

    private Content() {}

    /** Markdown, as an {@code m.text}, which triggers notifications. */
    public static ObjectNode text(String markdown) {
        ObjectNode content = message("m.text", markdown);
        MatrixHtml.render(content.path("body").asText())
                .ifPresent(
                        html -> content.put("format", "org.matrix.custom.html").put("formatted_body", html));
        return content;
    }

    /** The outbox uploads {@link #FILE_TEXT}, and puts the address in its place. */
    public static ObjectNode file(String name, String type, String text) {
        ObjectNode content = message("m.file", name).put("filename", name).put(FILE_TEXT, text);
        content.putObject("info").put("mimetype", type).put("size", text.getBytes(UTF_8).length);
        return content;
    }

    /** The outbox adds the id of the notice that it replaces. The outer body is short, so the text counts only once. */
    public static ObjectNode edit(String text) {
        ObjectNode content = notice("* " + text.lines().findFirst().orElse(""));
        content.set("m.new_content", notice(text));
        content.putObject("m.relates_to").put("rel_type", "m.replace");
        return content;
    }

    /** The outbox adds the id of the message that it reacts to. */
    public static ObjectNode reaction(String key) {
        ObjectNode content = Json.object();
        content.putObject("m.relates_to").put("rel_type", "m.annotation").put("key", key);
        return content;
    }

    /** It then rings even the phones that are set to mentions only. */
    public static ObjectNode mentioning(ObjectNode content, List<String> userIds) {
        userIds.forEach(content.putObject("m.mentions").putArray("user_ids")::add);
        return content;
    }

    public static ObjectNode inThread(ObjectNode content, EventId root) {
        ObjectNode relation =
                content.putObject("m.relates_to").put("rel_type", "m.thread").put("event_id", root.value());
        relation.put("is_falling_back", true).putObject("m.in_reply_to").put("event_id", root.value());
        return content;
    }

    /** Triggers no notification, and other bots ignore it. */
    public static ObjectNode notice(String body) {
        return message("m.notice", body);
    }

    private static ObjectNode message(String type, String body) {
        // A lone surrogate makes Synapse answer 500, which would be retried for ever. Encoding replaces it.
        ObjectNode content = Json.object().put("msgtype", type).put("body", new String(body.getBytes(UTF_8), UTF_8));
        content.putObject("m.mentions");
        return content;
    }

    public static boolean fits(JsonNode content) {
        return Json.write(content).getBytes(UTF_8).length <= MAX_BYTES;
    }
}
