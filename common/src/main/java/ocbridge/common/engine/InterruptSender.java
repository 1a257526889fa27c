package ocbridge.common.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finishes a stop that OpenCode did not confirm in time. The turn has its outcome already, so nobody is told. */
final class InterruptSender {
    private static final Logger LOG = LoggerFactory.getLogger(InterruptSender.class);

    private final Map<TurnId, TurnWatchState> states = new ConcurrentHashMap<>();

    private final TurnStore store;
    private final Reconciler reconciler;
    private final Agent agent;
    private final Scheduler clock;

    InterruptSender(TurnStore store, Reconciler reconciler, Agent agent, Scheduler clock) {
        this.store = store;
        this.reconciler = reconciler;
        this.agent = agent;
        this.clock = clock;
    }

    List<Turn> owed() {
        List<Turn> owed = store.owedAnInterrupt();
        states.keySet().retainAll(owed.stream().map(Turn::id).toList());
        return owed;
    }

    /** Must not run while a prompt is being sent to the same session. */
    void send(Turn turn) {
        try {
            if (store.owedAnInterrupt().contains(turn) && tryToStop(turn)) {
                store.clearOwedInterrupt(turn);
            }
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.STORAGE)) {
                throw e;
            } else if (e.is(Failure.Kind.SESSION_GONE) || e.is(Failure.Kind.FOLDER_GONE)) {
                store.clearOwedInterrupt(turn);
            } else {
                states.remove(turn.id());
                LOG.debug("The interrupt for turn {} waits for the next poll: {}", turn.id(), e.getMessage());
            }
        }
    }

    /** Returns whether the turn is known to be over. */
    private boolean tryToStop(Turn turn) {
        Session session = requireNonNull(turn.session());
        TurnWatchState state = states.computeIfAbsent(turn.id(), id -> new TurnWatchState(clock));
        boolean active = agent.activeSessions(Set.of(session.directory())).contains(session.id());
        Reply.Verdict verdict = reconciler.read(turn, session).verdict();
        if (verdict == Reply.Stage.DELEGATED) {
            agent.require(AgentCommands.class).interruptDelegates(session, store.mark(turn));
            agent.interrupt(session);
            return false;
        }
        boolean unfinished = verdict == Reply.Stage.STARTING || verdict == Reply.Stage.OPEN;
        if (active) {
            state.present();
            // Otherwise the session is at work on a turn that was begun in OpenCode itself.
            if (unfinished) {
                agent.interrupt(session);
            }
            return false;
        }
        if (!unfinished && verdict != Reply.Stage.UNSEEN) {
            return true;
        }
        // On v1 an interrupt misses a prompt that has yet to begin, so wait for as long as that can take.
        state.absent(verdict, clock.now(), Duration.ZERO);
        if (!state.absentFor(agent.startDelay())) {
            return false;
        }
        // This drops a prompt that v2 still holds in its inbox.
        agent.interrupt(session);
        return true;
    }
}
