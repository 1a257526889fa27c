package ocbridge.common.engine;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.Steering;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.SteerStore;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;

/**
 * Sorts out a turn's steers when it ends. Those that it answered end with it. One that was taken after its last step
 * becomes the running turn. One that the model never got is taken back, and waits to run as the next turn.
 */
record SteerSettler(Database database, TurnStore store, SteerStore steerStore, TurnLifecycle lifecycle, Agent agent) {

    Reply read(Turn turn, Session session) {
        List<Turn> steers = store.joinedTo(turn);
        return steers.isEmpty()
                ? agent.read(session, turn.message())
                : read(turn, session, steers).reply();
    }

    private Steering.SteeredReply read(Turn turn, Session session, List<Turn> steers) {
        return agent.require(Steering.class)
                .readSteered(
                        session,
                        turn.message(),
                        steers.stream().map(Turn::message).collect(Collectors.toSet()));
    }

    /** @param end stores the outcome. It is not run while the session may yet take a steer */
    void settle(Turn turn, Outcome outcome, Runnable end) {
        List<Turn> steers = store.joinedTo(turn);
        if (steers.isEmpty()) {
            database.atomically(end);
            return;
        }
        // The poll came before the outcome was read, and on v1 the turn may have begun in between.
        Session session = requireNonNull(turn.session());
        if (agent.activeSessions(Set.of(session.directory())).contains(session.id())) {
            return;
        }
        Steering.SteeredReply read = read(turn, session, steers);
        List<Turn> rest = steers.stream()
                .filter(steer -> !read.joined().contains(steer.message()))
                .toList();
        Optional<Turn> next = rest.stream()
                .filter(steer -> read.following().contains(steer.message()))
                .findFirst();
        if (next.isEmpty()) {
            rest.forEach(steer -> withdraw(session, steer));
        }
        database.atomically(() -> store.find(turn.id())
                .filter(stored -> !stored.isFinished())
                .ifPresent(stored -> {
                    if (next.isPresent()) {
                        handOver(stored, next.get(), rest, end);
                    } else if (!stored.stopRequested()) {
                        end(rest, end);
                    } else if (outcome instanceof Outcome.Stopped || rest.isEmpty()) {
                        end.run();
                    } else {
                        // The turn's own outcome beat the stop, and says nothing of these.
                        handOver(stored, rest.get(0), rest, end);
                        lifecycle.end(rest.get(0), new Outcome.Stopped());
                    }
                }));
    }

    private void withdraw(Session session, Turn steer) {
        if (agent.require(Steering.class).withdraw(session, steer.message())) {
            steerStore.confirm(steer);
        }
    }

    /** The room hears of the turn's end first, and then of what runs next. */
    private void end(List<Turn> missed, Runnable end) {
        missed.forEach(steerStore::release);
        end.run();
        missed.forEach(lifecycle::reportMissed);
    }

    private void handOver(Turn turn, Turn next, List<Turn> rest, Runnable end) {
        rest.forEach(steer -> steerStore.move(steer, next));
        end.run();
        store.markSubmitted(next, requireNonNull(turn.session()), next.message());
        store.confirm(next);
        if (turn.stopRequested()) {
            store.requestStop(next);
        }
    }
}
