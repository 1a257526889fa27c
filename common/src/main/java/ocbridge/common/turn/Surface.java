package ocbridge.common.turn;

import ocbridge.common.away.AwayReport;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.opencode.ToolPolicy;

/** A transport, as the core sees it. */
public interface Surface extends TurnListener {
    ToolPolicy tools(Conversation conversation, Turn turn);

    /**
     * Whether the other end can be told things at any time, as a room can. If so, a prompt waits out a short outage, a
     * lost session is replaced, and turns that nobody prompted are delivered. If not, the first two fail at once.
     */
    boolean takesNotices();

    /** Called inside the transaction that does it. */
    default void steppedIn(Conversation conversation, Intervention intervention) {}

    /** A run that this conversation asked for has ended. Called inside the transaction that records it. */
    default void awayEnded(Conversation origin, AwayReport report) {}
}
