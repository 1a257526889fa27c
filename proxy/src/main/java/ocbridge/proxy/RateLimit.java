package ocbridge.proxy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import ocbridge.common.concurrent.Scheduler;

/** Counts each token's calls over the last minute. A restart forgets them. */
final class RateLimit {
    private static final Duration WINDOW = Duration.ofMinutes(1);

    private final Scheduler clock;
    private final String what;
    private final Map<String, Deque<Instant>> calls = new HashMap<>();

    RateLimit(Scheduler clock, String what) {
        this.clock = clock;
        this.what = what;
    }

    synchronized void count(Caller caller) {
        Deque<Instant> recent = calls.computeIfAbsent(caller.owner(), unused -> new ArrayDeque<>());
        while (!recent.isEmpty() && clock.hasPassed(WINDOW, recent.getFirst())) {
            recent.removeFirst();
        }
        if (recent.size() >= caller.promptsPerMinute()) {
            throw ApiError.rateLimited(
                    "This token may make %d %s a minute.".formatted(caller.promptsPerMinute(), what),
                    WINDOW.minus(clock.since(recent.getFirst())));
        }
        recent.addLast(clock.now());
    }
}
