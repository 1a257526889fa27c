package ocbridge.common.agent;

import java.time.Instant;
import java.util.Optional;

/** Summarises a session to free its context. */
public interface Compaction extends MarkedTurns {
    /** Does not wait for its end. */
    void compact(Session session, SessionSetup setup);

    /** Empty if no compaction has produced a message since the mark. */
    Optional<Reply> readCompaction(Session session, Instant mark);
}
