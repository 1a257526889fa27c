package ocbridge.common.turn;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * One prompt's life: {@code QUEUED → SUBMITTED → DONE | FAILED | STOPPED}. {@code SUBMITTED} is stored before the
 * prompt is sent, so it means "the agent may have it"; {@code confirmed} means that it has.
 *
 * @param source what the prompt came as, such as a Matrix event id
 * @param session set from {@code SUBMITTED} on. The conversation may have moved to another since
 * @param overdue whether the conversation was told that it is still running
 * @param actor who prompted; null if nobody did, or the first release stored it
 * @param corrects set for a steer: the turn that it was meant to join
 */
public record Turn(
        TurnId id,
        ConversationId conversation,
        Conversation.Kind kind,
        String source,
        Task task,
        State state,
        MessageId message,
        @Nullable Session session,
        boolean confirmed,
        boolean stopRequested,
        boolean overdue,
        Instant createdAt,
        @Nullable Instant submittedAt,
        @Nullable Instant endedAt,
        Failure.@Nullable Kind failure,
        double cost,
        @Nullable Actor actor,
        @Nullable TurnId corrects) {

    public enum Task {
        PROMPT,
        /** One of the agent's commands or skills. Its prompt is the name, a line break, and the arguments. */
        COMMAND,
        /** Ends as done with an empty reply. */
        COMPACT,
        /** It was begun in the agent's own terminal, or by the agent itself when a background job ended. */
        UNPROMPTED;

        /** If not, nothing can tell a repeat from the first try, so it is sent at most once. */
        public boolean hasMessageId() {
            return this == PROMPT || this == UNPROMPTED;
        }
    }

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

    public boolean isUnprompted() {
        return task == Task.UNPROMPTED;
    }

    public boolean isByMember() {
        return actor != null && actor.isMember();
    }
}
