package ocbridge.common.turn;

import java.util.Optional;
import java.util.function.Consumer;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.agent.Usage;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.storage.Database;

/** Records a turn's user-visible changes, and notifies its listeners in the same transaction. */
public final class TurnLifecycle {

    private final Database database;
    private final TurnStore turns;
    private final ConversationStore conversations;
    private final Transports transports;
    private final Scheduler clock;

    public TurnLifecycle(
            Database database,
            TurnStore turns,
            ConversationStore conversations,
            Transports transports,
            Scheduler clock) {
        this.database = database;
        this.turns = turns;
        this.conversations = conversations;
        this.transports = transports;
        this.clock = clock;
    }

    /** Records a turn that the daemon did not start. False if it is known already. */
    public boolean adopt(Conversation conversation, Session session, Unprompted opener) {
        return database.transaction(db -> {
            Optional<Turn> turn = turns.adopt(conversation.id(), session, opener.mark(), opener.prompt() != null);
            String prompt = opener.prompt();
            if (turn.isPresent() && prompt != null) {
                transports.notify(conversation, listener -> listener.begunAtDesk(conversation, turn.get(), prompt));
            }
            return turn.isPresent();
        });
    }

    /** A turn that has not been sent ends at once. */
    public void requestStop(Turn turn) {
        database.atomically(() -> {
            turns.requestStop(turn);
            if (turn.state() == Turn.State.QUEUED) {
                end(turn, new Outcome.Stopped());
            } else {
                Conversation conversation = conversations.get(turn.conversation());
                transports.notify(conversation, listener -> listener.stopping(conversation, turn));
            }
        });
    }

    public void markOverdue(Turn turn) {
        database.atomically(() -> {
            if (turns.markOverdue(turn)) {
                Conversation conversation = conversations.get(turn.conversation());
                transports.notify(conversation, listener -> listener.overdue(conversation, turn));
            }
        });
    }

    /** Passes on what a turn is doing, unless it has ended meanwhile. */
    public void report(Turn turn, Activity activity) {
        ifUnfinished(turn, stored -> {
            Conversation conversation = conversations.get(stored.conversation());
            transports.notify(conversation, listener -> listener.progressed(conversation, stored, activity));
        });
    }

    /** Makes a plain queued prompt of a steer that cannot be sent. */
    public void queueSteer(Turn steer) {
        database.atomically(() -> {
            if (new SteerStore(database).markAsPlain(steer)) {
                reportMissed(steer);
            }
        });
    }

    public void reportMissed(Turn steer) {
        Conversation conversation = conversations.get(steer.conversation());
        transports.notify(conversation, listener -> listener.steerMissed(conversation, steer));
    }

    public void end(Turn turn, Outcome outcome) {
        end(turn, outcome, Usage.NONE);
    }

    /** The first outcome wins, and any later one is ignored. */
    public void end(Turn turn, Outcome outcome, Usage usage) {
        ifUnfinished(turn, stored -> {
            turns.markEnded(stored, outcome, usage);
            // One outcome answers a turn and its steers, so listeners hear of it once.
            for (Turn steer : turns.joinedTo(stored)) {
                turns.markEnded(steer, outcome, Usage.NONE);
                database.afterCommit(() -> TurnLog.write(steer, outcome, Usage.NONE, clock.since(steer.createdAt())));
            }
            Session session = stored.session();
            if (session != null) {
                conversations.count(session.id(), usage);
            }
            Conversation conversation = conversations.get(stored.conversation());
            transports.notify(conversation, listener -> listener.ended(conversation, stored, outcome, usage));
            database.afterCommit(() -> TurnLog.write(stored, outcome, usage, clock.since(stored.createdAt())));
        });
    }

    private void ifUnfinished(Turn turn, Consumer<Turn> change) {
        database.atomically(() ->
                turns.find(turn.id()).filter(stored -> !stored.isFinished()).ifPresent(change));
    }
}
