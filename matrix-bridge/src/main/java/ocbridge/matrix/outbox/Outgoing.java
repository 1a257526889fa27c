package ocbridge.matrix.outbox;

import java.time.Instant;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.TransactionId;
import org.jspecify.annotations.Nullable;

/**
 * @param content an {@code m.room.message}'s, as JSON
 * @param edits the tag of the message that this one replaces
 */
public record Outgoing(
        long id,
        RoomId room,
        TransactionId transaction,
        Role role,
        String content,
        @Nullable String edits,
        Instant dueAt) {
    public enum Role {
        /** The first or only message of an answer or a request. */
        ANSWER,
        /** A later part of one, sent a second after the one before. */
        SEQUEL,
        /** A long answer as a whole. Its text is uploaded first. */
        FILE,
        NOTICE,
        /** Gives way to everything else, and may be withdrawn. */
        PROGRESS
    }
}
