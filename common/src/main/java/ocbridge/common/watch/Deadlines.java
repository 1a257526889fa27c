package ocbridge.common.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import ocbridge.common.failure.Failure;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Surfaces;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnStore;

/** Ends the turns whose outcome is due at a fixed time. It never calls OpenCode, so a frozen one cannot delay it. */
final class Deadlines {
    private static final Duration TICK = Duration.ofSeconds(1);

    private final Database database;
    private final TurnStore store;
    private final Surfaces surfaces;
    private final Scheduler scheduler;
    private final Runnable poll;

    Deadlines(Parts parts, Runnable poll) {
        database = parts.database();
        store = parts.store();
        surfaces = parts.surfaces();
        scheduler = parts.scheduler();
        this.poll = poll;
    }

    /** For a turn that was just accepted, just asked to stop, or found at start-up. */
    void watch(Turn turn) {
        if (!surfaces.serves(turn.kind())) {
            return;
        }
        if (turn.stopRequested()) {
            awaitStop(turn.id(), scheduler.now().plus(Patience.TO_STOP));
        } else if (turn.state() == Turn.State.QUEUED
                && !surfaces.of(turn.kind()).takesNotices()) {
            scheduler.deadline(Patience.FOR_A_CALLER, () -> failIfUnsent(turn.id()));
        }
    }

    /** Polls meanwhile, so that a long {@code POLL_MS} does not hide a stop that worked. */
    private void awaitStop(TurnId id, Instant deadline) {
        scheduler.deadline(TICK, () -> {
            boolean ended = false;
            try {
                Optional<Turn> running = store.find(id).filter(turn -> !turn.isFinished());
                if (running.isPresent() && scheduler.now().isBefore(deadline)) {
                    poll.run();
                    return;
                }
                // The next prompt interrupts the session again before it runs.
                running.ifPresent(
                        turn -> store.end(turn, new Outcome.Failed(new Failure(Failure.Kind.STOP_UNCONFIRMED))));
                ended = true;
            } finally {
                if (!ended) {
                    awaitStop(id, deadline);
                }
            }
        });
    }

    /** Its caller is about to hang up, and nobody would collect the answer. */
    private void failIfUnsent(TurnId id) {
        database.atomically(() -> store.find(id)
                .filter(turn -> turn.state() == Turn.State.QUEUED && store.submissions(turn) == 0)
                .ifPresent(turn ->
                        store.end(turn, new Outcome.Failed(new Failure(Failure.Kind.UPSTREAM_SILENT, "timeout")))));
    }
}
