package ocbridge.common.engine;

import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.conversation.BackgroundJobStore;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.TurnStore;

/**
 * Finds the turns that a background job starts when it ends. A conversation that has such jobs is polled until they have
 * all ended, so that their answers come with the event stream off too.
 */
public final class BackgroundTurnTracker {

    private final Database database;
    private final ConversationStore conversations;
    private final BackgroundJobStore jobs;
    private final TurnStore turns;
    private final Transports transports;
    private final Agent agent;

    public BackgroundTurnTracker(
            Database database,
            ConversationStore conversations,
            BackgroundJobStore jobs,
            TurnStore turns,
            Transports transports,
            Agent agent) {
        this.database = database;
        this.conversations = conversations;
        this.jobs = jobs;
        this.turns = turns;
        this.transports = transports;
        this.agent = agent;
    }

    List<Conversation> awaiting() {
        return jobs.awaiting();
    }

    Optional<Conversation> holding(SessionId session) {
        return conversations.holding(session);
    }

    /** Whether a turn was found, and is now watched like any other. */
    boolean findAndAdopt(Conversation conversation) {
        Session session = conversation.session();
        if (session == null
                || !transports.serves(conversation.kind())
                || !transports.of(conversation.kind()).acceptsNotices()) {
            return false;
        }
        return jobs.readUpTo(session.id())
                .flatMap(mark -> agent.ability(BackgroundTurns.class)
                        .map(background -> background.findUnprompted(session, mark))
                        .filter(result -> result.found() || !result.mark().equals(mark)))
                .map(result -> adopt(conversation.id(), session, result))
                .orElse(false);
    }

    private boolean adopt(ConversationId conversation, Session session, Unprompted result) {
        return database.transaction(db -> {
            boolean stillIdle = session.equals(conversations.get(conversation).session())
                    && turns.running(conversation).isEmpty();
            if (!stillIdle) {
                return false;
            }
            jobs.setReadUpTo(conversation, result.mark());
            return result.found() && turns.adopt(conversation, session, result.mark());
        });
    }
}
