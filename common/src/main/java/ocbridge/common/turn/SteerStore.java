package ocbridge.common.turn;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import ocbridge.common.agent.MessageId;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.storage.Database;

/**
 * The columns of {@code turn} that track steers. A steer stays {@code QUEUED} while it is joined to a running turn, and
 * keeps its text, since that turn may end without taking it.
 */
public record SteerStore(Database database) {

    public void markAsSteer(Turn steer, Turn corrected) {
        database.update(
                "UPDATE turn SET corrects = ? WHERE id = ?",
                requireNonNullElse(corrected.corrects(), corrected.id()).value(),
                steer.id().value());
    }

    /** The conversations with a steer that the agent is not known to have. */
    public List<ConversationId> withUnconfirmed() {
        return database.list(
                row -> new ConversationId(row.number("conversation_id")),
                "SELECT conversation_id FROM turn WHERE ended_at IS NULL AND state = 'QUEUED'"
                        + " AND corrects IS NOT NULL AND NOT confirmed");
    }

    /** False if either turn was stopped meanwhile. */
    public boolean join(Turn steer, Turn running, MessageId message) {
        return 0
                < database.update(
                        """
                        UPDATE turn SET joined_to = ?, message_id = ?, submissions = GREATEST(submissions, 1)
                        WHERE id = ? AND state = 'QUEUED' AND EXISTS (
                            SELECT 1 FROM turn running
                            WHERE running.id = ? AND running.state = 'SUBMITTED' AND NOT running.stop_requested)""",
                        running.id().value(),
                        message.value(),
                        steer.id().value(),
                        running.id().value());
    }

    public void confirm(Turn steer) {
        database.update(
                "UPDATE turn SET confirmed = TRUE WHERE id = ? AND state = 'QUEUED'",
                steer.id().value());
    }

    /** Joins it to a later turn, which may be its own. */
    public void move(Turn steer, Turn to) {
        database.update(
                "UPDATE turn SET joined_to = NULLIF(CAST(? AS BIGINT), id) WHERE id = ?",
                to.id().value(),
                steer.id().value());
    }

    /** Puts it back in line. An unconfirmed one may still be on its way, so it keeps its message id. */
    public void release(Turn steer) {
        database.update("""
                UPDATE turn SET joined_to = NULL, submissions = CASE WHEN confirmed THEN 0 ELSE submissions END,
                                confirmed = FALSE
                WHERE id = ? AND state = 'QUEUED'""", steer.id().value());
    }

    /** False if it was stopped meanwhile. */
    boolean markAsPlain(Turn steer) {
        return 0
                < database.update(
                        "UPDATE turn SET corrects = NULL WHERE id = ? AND state = 'QUEUED' AND joined_to IS NULL",
                        steer.id().value());
    }
}
