package ocbridge.common.away;

import ocbridge.common.conversation.Conversation;

/** Hears of the runs that a conversation asked for. */
public interface AwayListener {
    /** Called inside the transaction that records the run's end. */
    void ended(Conversation origin, AwayReport report);
}
