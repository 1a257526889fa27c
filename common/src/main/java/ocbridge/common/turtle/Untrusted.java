package ocbridge.common.turtle;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** Reads what a turtle sends. Any player can pose as one, so nothing is refused and everything is bounded. */
final class Untrusted {
    static final int MAX_NAME = 100;

    private Untrusted() {}

    static String line(JsonNode text, int length) {
        return Texts.oneLine(Texts.visible(Texts.head(text.asText(""), length + 1)), length);
    }

    static @Nullable String optionalLine(JsonNode text, int length) {
        return text.asText("").isEmpty() ? null : line(text, length);
    }

    /** Lua sends an empty list as an object. */
    static <T> List<T> list(JsonNode items, int most, Function<JsonNode, T> read) {
        return items.valueStream().limit(most).map(read).toList();
    }
}
