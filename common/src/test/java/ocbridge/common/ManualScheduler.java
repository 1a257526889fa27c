package ocbridge.common;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import ocbridge.common.concurrent.Scheduler;

/** Holds tasks, whatever their delay, until the test runs them. */
public final class ManualScheduler implements Scheduler {
    private final Queue<Runnable> tasks = new ArrayDeque<>();

    @Override
    public Instant now() {
        return Instant.EPOCH;
    }

    @Override
    public synchronized void after(Duration delay, Runnable task) {
        tasks.add(task);
    }

    public synchronized void runAll() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }
}
