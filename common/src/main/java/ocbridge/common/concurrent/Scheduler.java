package ocbridge.common.concurrent;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

public interface Scheduler extends InstantSource {
    Instant now();

    @Override
    default Instant instant() {
        return now();
    }

    /** Runs the task on some other thread. */
    void after(Duration delay, Runnable task);

    /** Like {@link #after}, but on time however many calls hang. The task must not call the network. */
    default void deadline(Duration delay, Runnable task) {
        after(delay, task);
    }

    default void execute(Runnable task) {
        after(Duration.ZERO, task);
    }

    /** The period counts from the end of one run to the start of the next. */
    default void every(Duration period, Runnable task) {
        after(period, () -> {
            try {
                task.run();
            } finally {
                every(period, task);
            }
        });
    }

    default Duration since(Instant start) {
        return Duration.between(start, now());
    }

    default boolean hasPassed(Duration duration, Instant start) {
        return since(start).compareTo(duration) >= 0;
    }
}
