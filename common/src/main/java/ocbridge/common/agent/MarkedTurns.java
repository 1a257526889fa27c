package ocbridge.common.agent;

import java.time.Instant;

/** Turns that take no message id, and so are never resent. Their messages are found by a mark: a time noted before sending. */
public interface MarkedTurns extends Ability {
    /** When the latest message was made. Unlike that message's id, this outlives an undo. */
    Instant mark(Session session);
}
