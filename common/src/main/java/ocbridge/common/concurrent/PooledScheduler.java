package ocbridge.common.concurrent;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import ocbridge.common.failure.BridgeException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A bounded pool for blocking calls. Each upstream has its own, so that one that hangs starves no other. */
public final class PooledScheduler implements Scheduler, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PooledScheduler.class);
    private final ScheduledThreadPoolExecutor pool;
    private final ScheduledThreadPoolExecutor deadlines;

    public PooledScheduler(String name, int threads) {
        pool = pool(name, threads);
        deadlines = pool(name + "-deadlines", 1);
    }

    private static ScheduledThreadPoolExecutor pool(String name, int threads) {
        AtomicInteger count = new AtomicInteger();
        ThreadFactory factory = task -> {
            Thread thread = new Thread(task, name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
        ScheduledThreadPoolExecutor pool =
                new ScheduledThreadPoolExecutor(threads, factory, new ThreadPoolExecutor.DiscardPolicy());
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        return pool;
    }

    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    public void after(Duration delay, Runnable task) {
        schedule(pool, delay, task);
    }

    @Override
    public void deadline(Duration delay, Runnable task) {
        schedule(deadlines, delay, task);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Failures are logged by the task itself.
    private void schedule(ScheduledThreadPoolExecutor executor, Duration delay, Runnable task) {
        executor.schedule(() -> runLogged(task), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void runLogged(Runnable task) {
        try {
            task.run();
        } catch (BridgeException e) {
            LOG.debug("A task will be tried again: {}", e.getMessage());
        } catch (RuntimeException | Error e) {
            if (!pool.isShutdown()) {
                LOG.error("A task failed", e);
            }
        }
    }

    /** Never interrupts: an interrupt in the middle of file I/O closes H2's file. */
    @Override
    public void close() {
        pool.shutdown();
        deadlines.shutdown();
    }
}
