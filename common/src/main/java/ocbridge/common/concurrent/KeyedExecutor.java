package ocbridge.common.concurrent;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs at most one job per key at a time, on a shared pool: keys neither wait on each other nor own a thread. */
public final class KeyedExecutor<K> {
    private final Scheduler scheduler;
    private final Set<K> running = new HashSet<>();
    private final Map<K, Runnable> next = new HashMap<>();

    public KeyedExecutor(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Jobs work from stored state, so only the latest waiting job of each key is kept. */
    public void run(K key, Runnable job) {
        run(key, job, job);
    }

    /** @param ifBusy runs instead, afterwards, if a job with that key is running */
    public void run(K key, Runnable job, Runnable ifBusy) {
        synchronized (this) {
            if (!running.add(key)) {
                next.put(key, ifBusy);
                return;
            }
        }
        start(key, job);
    }

    private void start(K key, Runnable job) {
        scheduler.execute(() -> {
            try {
                job.run();
            } finally {
                takeNext(key).ifPresent(following -> start(key, following));
            }
        });
    }

    private synchronized Optional<Runnable> takeNext(K key) {
        Runnable following = next.remove(key);
        if (following == null) {
            running.remove(key);
        }
        return Optional.ofNullable(following);
    }
}
