package ocbridge.common.agent;

import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;

/** @param mimeType an image type or {@code text/plain}: on OpenCode v1 any other breaks the session */
@SuppressWarnings("ArrayRecordComponent")
public record Attachment(String name, String mimeType, byte[] data) {
    /** For all of one prompt's files. Each is held several times over on its way to the agent, and must fit a heap of 256 MB. */
    public static final int MAX_TOTAL_MB = 15;

    public Attachment {
        if (!mimeType.matches("text/plain|image/[\\w.+-]+")) {
            throw new IllegalArgumentException("Neither an image nor plain text");
        }
    }

    /**
     * Reads no further than the first file that is over the total.
     *
     * @throws BridgeException {@code TOO_LARGE}
     */
    public static List<Attachment> withinLimit(Iterator<Attachment> files) {
        List<Attachment> taken = new ArrayList<>();
        long bytes = 0;
        while (files.hasNext()) {
            Attachment file = files.next();
            bytes += file.data.length;
            if (bytes > MAX_TOTAL_MB * 1_000_000L) {
                throw new BridgeException(Failure.Kind.TOO_LARGE, Integer.toString(MAX_TOTAL_MB));
            }
            taken.add(file);
        }
        return taken;
    }

    public String dataUrl() {
        return "data:" + mimeType + ";base64," + Base64.getEncoder().encodeToString(data);
    }
}
