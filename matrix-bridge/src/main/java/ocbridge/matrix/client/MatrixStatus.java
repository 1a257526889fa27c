package ocbridge.matrix.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** @param detail in plain words: for {@code RETRYING} the cause; for {@code STOPPED} the cause and the fix */
public record MatrixStatus(
        State state, String detail, @Nullable Instant lastSync) {
    public static final String NO_ANSWER = "no answer from MATRIX_HOMESERVER_URL";

    public enum State {
        CONNECTING,
        SYNCING,
        RETRYING,
        STOPPED
    }
}
