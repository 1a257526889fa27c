package ocbridge.common.action;

import java.util.List;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.engine.Engines;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.request.RequestLifecycle;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.AdminAction;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;

/** Stops, resets and forgets conversations. Each call only writes to the database, and joins the caller's transaction. */
public final class Stopping {
    public sealed interface Result {
        record NothingRunning() implements Result {}

        /** No turn was running, but a subagent in the background had asked something. */
        record RequestsOnly() implements Result {}

        /**
         * @param running whether a running turn was asked to stop. It reports its own end
         * @param waiting how many waiting prompts were dropped
         */
        record Turns(boolean running, int waiting) implements Result {}
    }

    private final Database database;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final TurnLifecycle lifecycle;
    private final RequestLifecycle requests;
    private final Transports transports;
    private final Engines engines;
    private final SessionTable table;

    public Stopping(
            Database database,
            ConversationStore conversations,
            TurnStore turns,
            TurnLifecycle lifecycle,
            RequestLifecycle requests,
            Transports transports,
            Engines engines,
            SessionTable table) {
        this.database = database;
        this.conversations = conversations;
        this.turns = turns;
        this.lifecycle = lifecycle;
        this.requests = requests;
        this.transports = transports;
        this.engines = engines;
        this.table = table;
    }

    /** Ends the waiting turns and the requests now, and the running turn once the agent lets go of it. */
    public Result stop(Actor actor, Conversation conversation) {
        if (!Right.STOP_OTHERS.isHeldBy(actor)) {
            return database.transaction(db -> stopOwn(actor, conversation));
        }
        return database.transaction(db -> {
            List<Turn> unfinished = turns.unfinished(conversation.id());
            List<Turn> pending = turns.pending(conversation.id());
            pending.forEach(turn -> stop(turn.id()));
            boolean hadRequests = requests.cancel(conversation.id());
            if (hadRequests) {
                database.afterCommit(engines::wake);
            }
            int waiting = (int) pending.stream()
                    .filter(turn -> turn.state() == Turn.State.QUEUED)
                    .count();
            if (unfinished.isEmpty() && !hadRequests) {
                return new Result.NothingRunning();
            }
            if (waiting > 0 || unfinished.isEmpty()) {
                tell(actor, conversation, new AdminAction.Dropped(waiting));
            }
            return unfinished.isEmpty()
                    ? new Result.RequestsOnly()
                    : new Result.Turns(pending.size() > waiting, waiting);
        });
    }

    private Result stopOwn(Actor actor, Conversation conversation) {
        List<Turn> pending = turns.pending(conversation.id());
        List<Turn> own =
                pending.stream().filter(turn -> actor.equals(turn.actor())).toList();
        if (own.isEmpty() && !pending.isEmpty()) {
            Right.STOP_OTHERS.require(actor);
        }
        own.forEach(turn -> stop(turn.id()));
        int waiting = (int)
                own.stream().filter(turn -> turn.state() == Turn.State.QUEUED).count();
        return own.isEmpty() ? new Result.NothingRunning() : new Result.Turns(own.size() > waiting, waiting);
    }

    /** Whether {@link #stop(Actor, Conversation)} would find nothing to stop. */
    public boolean isIdle(ConversationId conversation) {
        return turns.unfinished(conversation).isEmpty() && !requests.anyCancellable(conversation);
    }

    /** Stops one turn, and leaves the conversation's others as they are. */
    public void stop(TurnId id) {
        database.atomically(() -> turns.find(id)
                .filter(turn -> !turn.isFinished())
                .ifPresent(turn -> {
                    lifecycle.requestStop(turn);
                    Turn stopped = turns.find(id).orElseThrow();
                    database.afterCommit(() -> engines.wake(stopped));
                }));
    }

    /** Stops the conversation and forgets its session, so that the next prompt starts afresh. */
    public Result reset(Actor actor, Conversation conversation) {
        Right.SESSION.require(actor);
        return database.transaction(db -> {
            Result stopped = stop(actor, conversation);
            conversations.bind(conversation.id(), null);
            tell(actor, conversation, new AdminAction.Reset());
            return stopped;
        });
    }

    /** @throws BridgeException {@code BUSY} while a turn, a request or a background job is owed its outcome, or a stop is unconfirmed */
    public void forget(Actor actor, Conversation conversation) {
        database.atomically(() -> {
            if (turns.owedAnInterrupt().stream()
                    .anyMatch(turn -> turn.conversation().equals(conversation.id()))) {
                throw new BridgeException(Failure.Kind.BUSY, "OpenCode has not confirmed its last stop yet.");
            }
            if (!table.deleteIfIdle(conversation.id())) {
                throw new BridgeException(Failure.Kind.BUSY, "A reset also ends the wait for background jobs.");
            }
            tell(actor, conversation, new AdminAction.Forgotten());
        });
    }

    /** The admin acts from outside the conversation, so its own users must be told. */
    private void tell(Actor actor, Conversation conversation, AdminAction action) {
        if (actor.kind() == Actor.Kind.ADMIN && transports.serves(conversation.kind())) {
            transports.of(conversation.kind()).adminActed(conversation, action);
        }
    }
}
