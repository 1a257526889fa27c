package ocbridge.common.opencode;

import java.util.Base64;

/** @param mimeType an image type or {@code text/plain}: on v1 any other spoils the session */
@SuppressWarnings("ArrayRecordComponent")
public record Attachment(String name, String mimeType, byte[] data) {
    public Attachment {
        if (!mimeType.matches("text/plain|image/[\\w.+-]+")) {
            throw new IllegalArgumentException("Neither an image nor plain text");
        }
    }

    public String dataUrl() {
        return "data:" + mimeType + ";base64," + Base64.getEncoder().encodeToString(data);
    }
}
