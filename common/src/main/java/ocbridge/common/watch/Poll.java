package ocbridge.common.watch;

import java.time.Instant;
import java.util.Set;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.SessionId;

/** One look at which sessions are at work. */
sealed interface Poll {
    record Seen(Instant at, Set<SessionId> active) implements Poll {}

    record Missed(Failure failure) implements Poll {}
}
