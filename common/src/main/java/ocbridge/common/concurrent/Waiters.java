package ocbridge.common.concurrent;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Wakes the calls that wait for something to change. A waiting call is a future, and holds no thread. */
public final class Waiters<K> {
    private final Map<K, List<CompletableFuture<Boolean>>> waiting = new HashMap<>();
    private final InstantSource clock;
    private final Executor executor;

    /** @param executor reads again after a change */
    public Waiters(InstantSource clock, Executor executor) {
        this.clock = clock;
        this.executor = executor;
    }

    /** Reads now and after each change, until what it reads is wanted or the deadline has passed. */
    public <T> CompletableFuture<T> await(K key, Instant deadline, Supplier<T> read, Predicate<T> wanted) {
        // Listening starts before the read, so that no change falls between the two.
        CompletableFuture<Boolean> change = listen(key);
        boolean listening = false;
        try {
            T now = read.get();
            long left = Duration.between(clock.instant(), deadline).toMillis();
            if (wanted.test(now) || left <= 0) {
                return CompletableFuture.completedFuture(now);
            }
            listening = true;
            return change.completeOnTimeout(false, left, TimeUnit.MILLISECONDS)
                    .thenComposeAsync(
                            changed -> {
                                forget(key, change);
                                return await(key, deadline, read, wanted);
                            },
                            executor);
        } finally {
            if (!listening) {
                forget(key, change);
            }
        }
    }

    public void wake(K key) {
        listeners(key).forEach(change -> change.complete(true));
    }

    private synchronized CompletableFuture<Boolean> listen(K key) {
        CompletableFuture<Boolean> change = new CompletableFuture<>();
        waiting.computeIfAbsent(key, unused -> new ArrayList<>()).add(change);
        return change;
    }

    private synchronized List<CompletableFuture<Boolean>> listeners(K key) {
        return List.copyOf(waiting.getOrDefault(key, List.of()));
    }

    private synchronized void forget(K key, CompletableFuture<Boolean> change) {
        waiting.computeIfPresent(
                key, (unused, all) -> all.removeIf(listening -> listening == change) && all.isEmpty() ? null : all);
    }
}
