package ocbridge.matrix.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import ocbridge.matrix.client.MatrixException;

/** Synapse's default limit: a burst of 10, then one send every 5 s, with the wait rounded up to a second. */
final class SendLimit {
    int refusals;

    private final VirtualTime time;
    private Instant fullAt;

    SendLimit(VirtualTime time) {
        this.time = time;
        fullAt = time.now();
    }

    /** As if another client of the account had used it up. */
    void fullOnlyAfter(Duration duration) {
        fullAt = time.now().plus(duration);
    }

    void takeASend() {
        Instant now = time.now();
        Duration wait = Duration.between(now.plusSeconds(45), fullAt);
        if (wait.compareTo(Duration.ZERO) > 0) {
            refusals++;
            throw new MatrixException.RateLimited(
                    Duration.ofSeconds(wait.plusMillis(999).toSeconds()));
        }
        fullAt = Collections.max(List.of(now, fullAt)).plusSeconds(5);
    }
}
