package ocbridge.common.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.Failure;
import ocbridge.common.request.Delivery;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestLifecycle;
import ocbridge.common.request.RequestStore;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;

/** Bounds the tries to deliver a decision on a request that OpenCode goes on listing. A restart only resets the count. */
final class DecisionRetries {
    /** Both must be reached: events can cause many tries in a moment, and an outage can lie between two tries. */
    private static final int MIN_TRIES = 5;

    private static final Duration MIN_TIME = Duration.ofMinutes(1);

    private record Failures(Request.@Nullable Resolution resolution, int count, Instant since) {}

    private final Map<Long, Failures> failures = new ConcurrentHashMap<>();

    private final Database database;
    private final RequestStore store;
    private final RequestLifecycle requests;
    private final TurnStore turns;
    private final TurnLifecycle lifecycle;
    private final Scheduler clock;

    DecisionRetries(
            Database database,
            RequestStore store,
            RequestLifecycle requests,
            TurnStore turns,
            TurnLifecycle lifecycle,
            Scheduler clock) {
        this.database = database;
        this.store = store;
        this.requests = requests;
        this.turns = turns;
        this.lifecycle = lifecycle;
        this.clock = clock;
    }

    /** Call it after each try. Returns whether the decision is still undelivered, and has had its last try. */
    boolean exhaustedBy(Request tried) {
        List<Request> unclosed = store.unclosed();
        failures.keySet().retainAll(unclosed.stream().map(Request::id).toList());
        if (unclosed.stream().noneMatch(one -> one.id() == tried.id() && one.resolution() == tried.resolution())) {
            return false;
        }
        Failures soFar = failures.compute(
                tried.id(),
                (id, earlier) -> earlier == null || earlier.resolution() != tried.resolution()
                        ? new Failures(tried.resolution(), 1, clock.now())
                        : new Failures(tried.resolution(), earlier.count() + 1, earlier.since()));
        return soFar.count() >= MIN_TRIES && clock.hasPassed(MIN_TIME, soFar.since());
    }

    /** @param blocksTurn whether the turn that asked still waits for the decision */
    void giveUp(Request request, boolean blocksTurn) {
        database.atomically(() -> {
            requests.close(request, Delivery.UNCONFIRMED);
            turns.running(request.conversation())
                    .filter(turn -> blocksTurn
                            && requireNonNull(turn.session()).id().equals(request.root())
                            && !turn.startedAt().isAfter(request.createdAt()))
                    .ifPresent(turn -> {
                        // Ending it with a stop requested leaves its session owed an interrupt.
                        turns.requestStop(turn);
                        lifecycle.end(turn, new Outcome.Failed(new Failure(Failure.Kind.DECISION_REFUSED)));
                    });
        });
    }
}
