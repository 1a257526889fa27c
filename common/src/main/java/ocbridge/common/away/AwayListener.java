package ocbridge.common.away;

import ocbridge.common.conversation.Conversation;

/** Notified when a run that was started from a conversation ends. */
public interface AwayListener {
    /** Called inside the transaction that records the run's end. */
    void ended(Conversation origin, AwayReport report);
}
