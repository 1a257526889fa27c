package ocbridge.common.turn;

import java.time.Duration;
import java.util.Set;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Sentence;

/** A transport, as the core sees it. */
public interface Transport extends TurnListener {
    /** How long a prompt that is not yet sent may wait, where notices are not accepted. A turtle's HTTP call times out after 30 s. */
    Duration CALLER_TIMEOUT = Duration.ofSeconds(15);

    ToolPolicy tools(Conversation conversation, Turn turn);

    /** What the agent should know about where it is read, as system text; empty for nothing. Called outside any transaction. */
    default String instructions(Conversation conversation, Turn turn) {
        return "";
    }

    /**
     * Whether the other end can be told things at any time, as a room can. If so, a prompt waits out a short outage, a
     * lost session is replaced, and turns that nobody prompted are delivered. If not, the first two fail at once.
     */
    boolean acceptsNotices();

    /** Whether the conversation gets a branch of its own under {@code WORKTREES=threads}. */
    default boolean isThread(Conversation conversation) {
        return false;
    }

    /** The Matrix ids of those who can read the turn, and so may take its session up later. Called outside any transaction. */
    default Set<String> audience(Conversation conversation, Turn turn) {
        return Set.of();
    }

    /** What a person wrote of a prompt, without what the transport added. It names the session. */
    default String topic(Conversation conversation, String prompt) {
        return prompt;
    }

    /** False while the conversation's users could not be shown a turn. It reads the database at most. */
    default boolean canReport(Conversation conversation) {
        return true;
    }

    /** A routine or a script has prompted, so the conversation's users have not seen the prompt. Called inside the transaction that stores it. */
    default void announced(Conversation conversation, Turn turn, int ahead, Sentence announcement) {}

    /** Called inside the transaction that does it. */
    default void adminActed(Conversation conversation, AdminAction action) {}
}
