package ocbridge.common.turtle;

import ocbridge.common.conversation.ConversationId;
import ocbridge.common.turn.TurnId;
import org.jspecify.annotations.Nullable;

/**
 * @param number 0 until it is sent
 * @param report null until the turtle has said something of it, or it has ended
 * @param told whether the agent has had its final report
 */
record Order(
        long id,
        long turtle,
        ConversationId conversation,
        TurnId turn,
        long number,
        Task task,
        Stage stage,
        boolean stopRequested,
        @Nullable Report report,
        boolean told) {
    enum Stage {
        AWAITING_APPROVAL,
        WAITING,
        /** The turtle may have it. */
        SENT,
        ENDED
    }

    boolean isEnded() {
        return stage == Stage.ENDED;
    }
}
