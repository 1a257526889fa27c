package ocbridge.matrix.attachment;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.matrix.client.EventId;

/**
 * One file of a message.
 *
 * @param key the same whenever that message is read
 * @param content holds its {@code url}, or its encrypted {@code file}
 */
public record SentFile(String key, String name, JsonNode content) {
    private static final Set<String> SINGLE = Set.of("m.image", "m.file", "m.video", "m.audio");
    /** MSC4274, and its name while it is unstable. */
    private static final Set<String> GALLERY = Set.of("m.gallery", "dm.filament.gallery");

    private static final int MAX_NAME = 200;

    public static boolean anyIn(JsonNode content) {
        return !items(content).isEmpty();
    }

    /** Empty for a message with no file. */
    public static List<SentFile> in(EventId event, JsonNode content) {
        List<JsonNode> items = items(content);
        return IntStream.range(0, items.size())
                .mapToObj(i -> new SentFile(event.value() + " " + i, name(items.get(i)), items.get(i)))
                .toList();
    }

    /** A single file's body is a caption only if the file has another name. */
    public static String caption(JsonNode content, String body) {
        boolean isName = !GALLERY.contains(content.path("msgtype").asText())
                && Json.text(content.path("filename"))
                        .filter(name -> !name.isBlank() && !name.strip().equals(body))
                        .isEmpty();
        return isName ? "" : body;
    }

    public static String names(List<SentFile> files) {
        return files.stream().map(SentFile::name).collect(Collectors.joining(", "));
    }

    /** As its sender says, or 0. */
    long declaredSize() {
        return content.at("/info/size").asLong();
    }

    private static List<JsonNode> items(JsonNode content) {
        String type = content.path("msgtype").asText();
        JsonNode items = content.path("itemtypes");
        if (GALLERY.contains(type) && items.isArray()) {
            return IntStream.range(0, items.size()).mapToObj(items::path).toList();
        }
        return SINGLE.contains(type) ? List.of(content) : List.of();
    }

    /** Older clients put the quote of a reply before the name. */
    private static String name(JsonNode item) {
        String given = Json.text(item.path("filename"))
                .filter(name -> !name.isBlank())
                .or(() -> Json.text(item.path("body")).map(body -> body.substring(body.lastIndexOf('\n') + 1)))
                .orElse("");
        String name = Texts.oneLine(given, MAX_NAME);
        return name.isEmpty() ? "file" : name;
    }
}
