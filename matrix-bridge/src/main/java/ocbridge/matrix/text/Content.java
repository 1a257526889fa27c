package ocbridge.matrix.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import ocbridge.common.text.Json;

/** The content of the bot's events. {@code m.mentions} is always there and empty, so that "@room" pings nobody. */
public final class Content {
    /** Synapse takes 48,385 bytes of content in an encrypted room. */
    private static final int MAX_BYTES = 40_000;

    private Content() {}

    /** Rings phones. */
    public static ObjectNode text(String body) {
        return message("m.text", body);
    }

    /** Rings nothing, and other bots leave it alone. */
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
