package ocbridge.common.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/** A picture's size in pixels, from its header. The JDK's own readers lack WebP and need its desktop libraries. */
public record ImageSize(int width, int height) {
    /**
     * Empty if the header is damaged or lies beyond these bytes.
     *
     * @param type as {@link MediaTypes} names it
     */
    public static Optional<ImageSize> of(String type, byte[] head) {
        ByteBuffer big = ByteBuffer.wrap(head);
        ByteBuffer little = ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN);
        try {
            ImageSize size = switch (type) {
                case "image/png" -> new ImageSize(big.getInt(16), big.getInt(20));
                case "image/gif" -> new ImageSize(little.getChar(6), little.getChar(8));
                case "image/jpeg" -> ofJpeg(big);
                case "image/webp" -> ofWebp(little);
                default -> new ImageSize(0, 0);
            };
            return size.width > 0 && size.height > 0 ? Optional.of(size) : Optional.empty();
        } catch (IndexOutOfBoundsException cutShort) {
            return Optional.empty();
        }
    }

    /** Skips segments up to the start of the frame. */
    private static ImageSize ofJpeg(ByteBuffer data) {
        int at = 2;
        while (true) {
            int marker = data.getChar(at);
            if (marker >= 0xffc0 && marker <= 0xffcf && marker != 0xffc4 && marker != 0xffc8 && marker != 0xffcc) {
                return new ImageSize(data.getChar(at + 7), data.getChar(at + 5));
            }
            at += marker == 0xffff ? 1 : 2 + data.getChar(at + 2);
        }
    }

    /** The first chunk is "VP8X" (extended), "VP8L" (lossless) or "VP8 " (lossy). */
    private static ImageSize ofWebp(ByteBuffer data) {
        return switch (data.get(15)) {
            case 'X' -> new ImageSize((data.getInt(23) >>> 8) + 1, (data.getInt(26) >>> 8) + 1);
            case 'L' -> new ImageSize((data.getInt(21) & 0x3fff) + 1, ((data.getInt(21) >>> 14) & 0x3fff) + 1);
            default -> new ImageSize(data.getChar(26) & 0x3fff, data.getChar(28) & 0x3fff);
        };
    }
}
