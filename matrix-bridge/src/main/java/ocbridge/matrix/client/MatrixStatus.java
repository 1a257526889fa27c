package ocbridge.matrix.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** @param detail for {@code RETRYING} the cause; for {@code STOPPED} the cause and the fix */
public record MatrixStatus(
        State state, String detail, @Nullable Instant lastSync) {
    public enum State {
        CONNECTING,
        SYNCING,
        RETRYING,
        STOPPED
    }
}
