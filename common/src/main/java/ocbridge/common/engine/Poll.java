package ocbridge.common.engine;

import java.time.Instant;
import java.util.Set;
import ocbridge.common.agent.SessionId;
import ocbridge.common.failure.Failure;

/** One look at which sessions are at work. */
sealed interface Poll {
    record Seen(Instant at, Set<SessionId> active) implements Poll {}

    record Missed(Failure failure) implements Poll {}
}
