package ocbridge.common.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** What a file is, by its bytes alone: the type that a sender declares may be anything. */
public final class MediaTypes {
    private static final int HEAD_BYTES = 12;

    private MediaTypes() {}

    /** Empty unless it is a PNG, JPEG, GIF or WebP image, or UTF-8 text. */
    public static Optional<String> of(byte[] data) {
        String head = new String(data, 0, Math.min(data.length, HEAD_BYTES), ISO_8859_1);
        if (head.startsWith("\u0089PNG\r\n\u001a\n")) {
            return Optional.of("image/png");
        }
        if (head.startsWith("\u00ff\u00d8\u00ff")) {
            return Optional.of("image/jpeg");
        }
        // Before the signatures that are letters, which a text may well begin with.
        if (isText(data)) {
            return Optional.of("text/plain");
        }
        if (head.startsWith("GIF87a") || head.startsWith("GIF89a")) {
            return Optional.of("image/gif");
        }
        return head.startsWith("RIFF") && head.startsWith("WEBP", 8) ? Optional.of("image/webp") : Optional.empty();
    }

    private static boolean isText(byte[] data) {
        try {
            return data.length > 0
                    && UTF_8.newDecoder().decode(ByteBuffer.wrap(data)).chars().noneMatch(c -> c == 0);
        } catch (CharacterCodingException notUtf8) {
            return false;
        }
    }
}
