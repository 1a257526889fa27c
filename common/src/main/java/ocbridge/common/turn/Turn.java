package ocbridge.common.turn;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.opencode.MessageId;
import ocbridge.common.opencode.Session;
import org.jspecify.annotations.Nullable;

/**
 * One prompt's life: {@code QUEUED → SUBMITTED → DONE | FAILED | STOPPED}. {@code SUBMITTED} is stored before the
 * prompt is sent, so it means "OpenCode may have it"; {@code confirmed} means that it has.
 *
 * @param source what the prompt came as, such as a Matrix event id
 * @param session set from {@code SUBMITTED} on. The conversation may have moved to another since
 * @param overdue whether the conversation was told that it is still running
 */
public record Turn(
        TurnId id,
        ConversationId conversation,
        Conversation.Kind kind,
        String source,
        State state,
        MessageId message,
        @Nullable Session session,
        boolean confirmed,
        boolean stopRequested,
        boolean overdue,
        Instant createdAt,
        @Nullable Instant submittedAt) {

    public enum State {
        QUEUED,
        SUBMITTED,
        DONE,
        FAILED,
        STOPPED
    }

    public boolean isFinished() {
        return state != State.QUEUED && state != State.SUBMITTED;
    }

    public Instant startedAt() {
        return requireNonNullElse(submittedAt, createdAt);
    }

    /** Whether OpenCode began it by itself, as it does when a background job ends. */
    public boolean isUnprompted() {
        return !message.isOurs();
    }
}
