package ocbridge.common.turn;

import java.util.List;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.Usage;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;

/**
 * Called inside the transaction that records the change, so what a listener stores is stored exactly once. It must not
 * call the network; {@link Database#afterCommit} is for that.
 */
public interface TurnListener {
    void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage);

    /** A running turn was asked to stop. Its end may be seconds away. */
    default void stopping(Conversation conversation, Turn turn) {}

    /** May be called with the same activity again, or never. */
    default void progressed(Conversation conversation, Turn turn, Activity activity) {}

    /** The turn has run for {@code MAX_ATTEMPTS} polls. Polling continues. */
    default void overdue(Conversation conversation, Turn turn) {}

    /** A steer did not join the turn that it corrects, and will run as a turn of its own. */
    default void steerMissed(Conversation conversation, Turn steer) {}

    /** The agent lost the session, and the turn goes on in a new one. */
    default void sessionReplaced(Conversation conversation, Turn turn) {}

    /** Somebody began the turn in the agent's own terminal. */
    default void begunAtDesk(Conversation conversation, Turn turn, String prompt) {}

    /** Something that the conversation's users should know, and that asks nothing of them. */
    default void informed(Conversation conversation, List<Sentence> news) {}
}
