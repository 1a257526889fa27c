package ocbridge.matrix.outbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import ocbridge.matrix.text.Content;

/**
 * A project's file that is yet to be uploaded, as its row in the outbox holds it.
 *
 * @param batch the same for all the files of one answer
 */
public record PendingFile(String directory, String path, String batch) {
    private static final String DIRECTORY = "ocbridge.directory";
    private static final String BATCH = "ocbridge.batch";

    /** Empty once the file is uploaded. */
    static Optional<PendingFile> read(JsonNode content) {
        return Json.text(content.path(DIRECTORY))
                .map(directory -> new PendingFile(
                        directory,
                        content.path("body").asText(),
                        content.path(BATCH).asText()));
    }

    public ObjectNode content() {
        return Content.notice(path).put(DIRECTORY, directory).put(BATCH, batch);
    }

    /** Turns a stored content into the message that names the file. Its thread stays. */
    ObjectNode toMessage(ObjectNode content, String type) {
        content.remove(List.of(DIRECTORY, BATCH));
        return content.put("msgtype", type).put("body", name()).put("filename", name());
    }

    String name() {
        return Texts.oneLine(path.substring(path.lastIndexOf('/') + 1), 255);
    }
}
