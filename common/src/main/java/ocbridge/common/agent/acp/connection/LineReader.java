package ocbridge.common.agent.acp.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads UTF-8 lines, and never holds more of one than a limit. */
final class LineReader {
    /** @param isCut whether the line goes on past the limit; the next read skips the rest of it */
    record Line(String text, boolean isCut) {}

    private final InputStream input;
    private final int maxBytes;
    private final byte[] buffer = new byte[16 * 1024];
    private int position;
    private int filled;
    private boolean isSkipping;

    LineReader(InputStream input, int maxBytes) {
        this.input = input;
        this.maxBytes = maxBytes;
    }

    /** Null at the end of the input. */
    @Nullable
    Line read() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (fill()) {
            int start = position;
            while (position < filled && buffer[position] != '\n') {
                position++;
            }
            if (!isSkipping) {
                int room = maxBytes - line.size();
                line.write(buffer, start, Math.min(room, position - start));
                if (position - start > room) {
                    isSkipping = true;
                    return new Line(line.toString(UTF_8), true);
                }
            }
            if (position < filled) {
                position++;
                if (!isSkipping) {
                    return new Line(line.toString(UTF_8), false);
                }
                isSkipping = false;
            }
        }
        return line.size() == 0 ? null : new Line(line.toString(UTF_8), false);
    }

    private boolean fill() throws IOException {
        if (position == filled) {
            position = 0;
            filled = Math.max(0, input.read(buffer));
        }
        return position < filled;
    }
}
