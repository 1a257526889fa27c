package ocbridge.common.engine;

import java.time.Instant;
import java.util.Set;
import ocbridge.common.agent.SessionId;
import ocbridge.common.failure.Failure;

/** The result of asking OpenCode which sessions are active. */
sealed interface Poll {
    record Seen(Instant at, Set<SessionId> active) implements Poll {}

    record Missed(Failure failure) implements Poll {}
}
