package ocbridge.matrix.outbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URLConnection;
import java.util.Optional;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.text.ImageSize;
import ocbridge.common.text.Json;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.common.workspace.OpenFile;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.RoomId;

/** Streams a project's file to the homeserver, when its row's turn comes. */
public record FileUploader(ProjectFolders folders, MatrixClient client, long maxBytes) {
    /** A JPEG's size comes after its metadata. */
    private static final int HEAD_BYTES = 262_144;

    /**
     * Returns the content that points to the upload.
     *
     * @throws FileRefusal if the file may not or cannot be read
     */
    ObjectNode upload(RoomId room, PendingFile pending, ObjectNode stored) {
        try (OpenFile file = folders.at(pending.directory()).export(pending.path(), maxBytes)) {
            byte[] head = file.read().readNBytes(HEAD_BYTES);
            Optional<String> byBytes = MediaTypes.of(head);
            Optional<String> picture = byBytes.filter(type -> type.startsWith("image/"));
            String type =
                    picture.or(() -> byName(pending.name())).or(() -> byBytes).orElse("application/octet-stream");

            ObjectNode content = pending.toMessage(stored, picture.isPresent() ? "m.image" : "m.file");
            ObjectNode info = content.putObject("info").put("mimetype", type).put("size", file.size());
            picture.flatMap(found -> ImageSize.of(found, head))
                    .ifPresent(size -> info.put("w", size.width()).put("h", size.height()));
            return content.setAll((ObjectNode) Json.read(client.upload(room, file::read, file.size(), type)));
        } catch (IOException e) {
            throw new FileRefusal(FileRefusal.Reason.MISSING, "The file cannot be read.");
        }
    }

    private static Optional<String> byName(String name) {
        return Optional.ofNullable(URLConnection.guessContentTypeFromName(name));
    }
}
