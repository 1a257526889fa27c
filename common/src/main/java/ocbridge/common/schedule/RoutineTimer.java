package ocbridge.common.schedule;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;

/** Wakes when a routine is due. With no routine, it does nothing at all. */
final class RoutineTimer {
    /** The scheduler's delays stand still while the machine sleeps, and miss a change of its clock. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
    /** While a due routine is still being started, or cannot be stored. */
    private static final Duration SHORTEST_WAIT = Duration.ofSeconds(1);

    private final AtomicLong latestTimer = new AtomicLong();
    private final RoutineStore store;
    private final RoutineRunner runner;
    private final Scheduler scheduler;
    private final KeyedExecutor<Long> executor;

    RoutineTimer(RoutineStore store, RoutineRunner runner, Scheduler scheduler) {
        this.store = store;
        this.runner = runner;
        this.scheduler = scheduler;
        executor = new KeyedExecutor<>(scheduler);
    }

    /** Replaces any earlier timer. */
    void arm() {
        wakeAfter(Duration.ZERO, latestTimer.incrementAndGet());
    }

    private void wakeAfter(Duration delay, long timer) {
        scheduler.after(delay, () -> {
            if (timer == latestTimer.get()) {
                wake(timer);
            }
        });
    }

    private void wake(long timer) {
        Optional<Duration> wait = Optional.of(LONGEST_WAIT);
        try {
            // Each on its own, since an away run calls its agent before it starts.
            store.due(scheduler.now())
                    .forEach(routine -> executor.run(routine.id(), () -> runner.runIfDue(routine.id())));
            wait = store.earliest().map(next -> Duration.between(scheduler.now(), next));
        } finally {
            wait.ifPresent(left -> wakeAfter(
                    Collections.min(List.of(LONGEST_WAIT, Collections.max(List.of(SHORTEST_WAIT, left)))), timer));
        }
    }
}
