package ocbridge.common.agent;

import java.time.Instant;

/** Turns that take no message id. Their messages are those made after a mark, and they are never sent twice. */
public interface MarkedTurns extends Ability {
    /** When the latest message was made. Unlike that message's id, this outlives an undo. */
    Instant mark(Session session);
}
