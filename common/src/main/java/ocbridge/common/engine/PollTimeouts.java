package ocbridge.common.engine;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import ocbridge.common.settings.SettingsReader;

/** How long to wait for OpenCode before a turn is failed. Most waits are multiples of {@code POLL_MS}. */
public record PollTimeouts(Duration poll, int maxAttempts, int absentRequired) {
    static final Duration TO_STOP = Duration.ofSeconds(15);

    /** For a stopped prompt that never began. The stop then counts as unconfirmed. */
    static final Duration TO_START_WHEN_STOPPED = Duration.ofSeconds(10);

    public static PollTimeouts read(SettingsReader settings) {
        return new PollTimeouts(
                settings.millis("POLL_MS", 5000, 10),
                settings.integer("MAX_ATTEMPTS", 360, 1, Integer.MAX_VALUE),
                settings.integer("ABSENT_REQUIRED", 2, 1, 1000));
    }

    Duration untilOverdue() {
        return poll.multipliedBy(maxAttempts);
    }

    /** For a prompt that has not been sent: long enough for OpenCode to restart. */
    Duration toSubmit() {
        return poll.multipliedBy(3);
    }

    /**
     * A port that has closed means that the turn is dead. Other trouble may be the network, with the turn running on, or
     * a machine that is still booting, with the answer stored.
     */
    Duration inMidTurn(boolean portHasClosed) {
        return portHasClosed
                ? poll.multipliedBy(3)
                : Collections.max(List.of(poll.multipliedBy(60), Duration.ofMinutes(1)));
    }
}
