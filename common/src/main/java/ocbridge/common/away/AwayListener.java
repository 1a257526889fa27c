package ocbridge.common.away;

import java.util.List;
import java.util.Set;
import ocbridge.common.agent.Session;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Sentence;
import org.jspecify.annotations.Nullable;

/** The transport of the conversations that runs report to. */
public interface AwayListener {
    /**
     * Called inside the transaction that records the run's end.
     *
     * @param session the run's; null if it never had one
     * @param next how the conversation goes on from the run
     */
    void ended(Conversation origin, AwayReport report, @Nullable Session session, List<Sentence> next);

    /** The Matrix ids of those who will read the report. Called outside any transaction. */
    Set<String> readers(Conversation origin);
}
