package ocbridge.matrix.outbox;

import java.time.Instant;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.TransactionId;

/** @param content an {@code m.room.message}'s, as JSON */
public record Outgoing(long id, RoomId room, TransactionId transaction, Role role, String content, Instant dueAt) {
    public enum Role {
        /** The first or only message of an answer. */
        ANSWER,
        /** A later part of an answer, sent a second after the one before. */
        SEQUEL,
        NOTICE,
        /** Holds up nothing else, and may be withdrawn. */
        PROGRESS
    }
}
