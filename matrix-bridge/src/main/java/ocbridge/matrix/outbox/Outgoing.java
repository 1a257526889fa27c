package ocbridge.matrix.outbox;

import java.time.Instant;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.TransactionId;
import org.jspecify.annotations.Nullable;

/**
 * @param content an {@code m.room.message}'s, as JSON
 * @param edits the tag of the message that this one replaces or reacts to
 * @param outdated whether it was withdrawn after a first try
 */
public record Outgoing(
        long id,
        RoomId room,
        TransactionId transaction,
        Role role,
        String content,
        @Nullable String edits,
        Instant dueAt,
        boolean outdated) {
    public enum Role {
        /** The first or only message of an answer or a request. */
        ANSWER,
        /** A later part of one, sent a second after the one before. */
        SEQUEL,
        /** A long answer as a whole. Its text is uploaded first. */
        FILE,
        /** A {@link PendingFile}, which is replaced by its message once it is uploaded. */
        PROJECT_FILE,
        NOTICE,
        /** Gives way to everything else, and may be withdrawn. */
        PROGRESS,
        /** Progress that must not follow the next message. It goes first if there is spare capacity, or else never. */
        EXPIRING,
        /** One for the user to tap. It gives way as progress does. */
        REACTION;

        boolean usesSpareCapacity() {
            return this == PROGRESS || this == EXPIRING || this == REACTION;
        }
    }
}
