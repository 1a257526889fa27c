package ocbridge.common.engine;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;

/** Ends the turns whose outcome is due at a fixed time. It never calls OpenCode, so a frozen one cannot delay it. */
public final class Deadlines {
    private static final Duration TICK = Duration.ofSeconds(1);

    private final Database database;
    private final TurnStore store;
    private final TurnLifecycle lifecycle;
    private final Transports transports;
    private final Scheduler scheduler;

    public Deadlines(
            Database database, TurnStore store, TurnLifecycle lifecycle, Transports transports, Scheduler scheduler) {
        this.database = database;
        this.store = store;
        this.lifecycle = lifecycle;
        this.transports = transports;
        this.scheduler = scheduler;
    }

    /** For a turn that was just accepted, just asked to stop, or found at start-up. */
    void watch(Turn turn, Runnable poll) {
        if (!transports.serves(turn.kind())) {
            return;
        }
        if (turn.stopRequested()) {
            awaitStop(turn.id(), scheduler.now().plus(PollTimeouts.TO_STOP), poll);
        } else if (turn.state() == Turn.State.QUEUED
                && !transports.of(turn.kind()).acceptsNotices()) {
            scheduler.deadline(Transport.CALLER_TIMEOUT, () -> failIfUnsent(turn.id()));
        }
    }

    /** Polls meanwhile, so that a long {@code POLL_MS} does not hide a stop that worked. */
    private void awaitStop(TurnId id, Instant deadline, Runnable poll) {
        scheduler.deadline(TICK, () -> {
            boolean ended = false;
            try {
                Optional<Turn> running = store.find(id).filter(turn -> !turn.isFinished());
                if (running.isPresent() && scheduler.now().isBefore(deadline)) {
                    poll.run();
                    return;
                }
                // InterruptSender goes on trying to stop it.
                running.ifPresent(
                        turn -> lifecycle.end(turn, new Outcome.Failed(new Failure(Failure.Kind.STOP_UNCONFIRMED))));
                ended = true;
            } finally {
                if (!ended) {
                    awaitStop(id, deadline, poll);
                }
            }
        });
    }

    /** Its caller is about to hang up, and nobody would collect the answer. */
    private void failIfUnsent(TurnId id) {
        database.atomically(() -> store.find(id)
                .filter(turn -> turn.state() == Turn.State.QUEUED && store.submissions(turn) == 0)
                .ifPresent(turn ->
                        lifecycle.end(turn, new Outcome.Failed(new Failure(Failure.Kind.UPSTREAM_SILENT, "timeout")))));
    }
}
