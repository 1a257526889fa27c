package ocbridge.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.Context;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;

/** The JSON object that a turtle sent. */
final class RequestFields {
    private final JsonNode json;

    private RequestFields(JsonNode json) {
        this.json = json;
    }

    /** {@code Content-Type} is not looked at: CC:Tweaked sends a form's unless it is told otherwise. */
    static RequestFields read(Context context, int maxBytes) {
        byte[] body = RequestBodies.read(context, maxBytes);
        JsonNode json = body.length == 0 ? Json.object() : Json.read(decode(body));
        if (!json.isObject()) {
            throw invalid("The body must be a JSON object.");
        }
        return new RequestFields(json);
    }

    private static String decode(byte[] body) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
        } catch (CharacterCodingException e) {
            throw invalid("The body is not UTF-8; build it with textutils.serialiseJSON.");
        }
    }

    /** For a field that its reader checks. */
    JsonNode node(String name) {
        return json.path(name);
    }

    /** Null and the empty string count as absent. */
    Optional<String> text(String name) {
        JsonNode value = json.path(name);
        if (value.isMissingNode() || value.isNull()) {
            return Optional.empty();
        }
        if (!value.isTextual() || !UTF_8.newEncoder().canEncode(value.asText())) {
            throw invalid(name + " must be a string of whole characters.");
        }
        return Optional.of(value.asText()).filter(text -> !text.isEmpty());
    }

    /** A short name. A number will do, since that is what {@code os.getComputerID()} gives. */
    Optional<String> label(String name, int maxLength) {
        Optional<String> label =
                json.path(name).isNumber() ? Optional.of(json.path(name).asText()) : text(name);
        if (label.isPresent() && Texts.length(label.get()) > maxLength) {
            throw invalid("%s is over %d characters.".formatted(name, maxLength));
        }
        return label;
    }

    static ApiError invalid(String message) {
        return new ApiError(ErrorCode.INVALID_REQUEST, message);
    }

    /** One or several texts. Lua makes a list, a lone value and a number easy to confuse, so all will do. */
    List<String> texts(String name, int maxChars) {
        List<JsonNode> items =
                flatten(json.path(name)).flatMap(RequestFields::flatten).toList();
        if (items.isEmpty()
                || !items.stream()
                        .allMatch(item -> (item.isTextual() || item.isNumber())
                                && !item.asText().isBlank())) {
            throw invalid(name + " must be a list of texts or numbers.");
        }
        if (items.stream().mapToInt(item -> Texts.length(item.asText())).sum() > maxChars) {
            throw new ApiError(ErrorCode.PROMPT_TOO_LONG, "%s is over %d characters.".formatted(name, maxChars));
        }
        return items.stream().map(JsonNode::asText).toList();
    }

    private static Stream<JsonNode> flatten(JsonNode node) {
        return node.isArray() ? node.valueStream() : Stream.of(node);
    }
}
