package ocbridge.proxy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Activity;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestListener;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.TurnId;

/** Wakes the calls that wait for a job to change. A waiting call is a future, and holds no thread. */
final class JobUpdates implements RequestListener {
    private final Database database;
    private final TurnQueries turns;
    private final Scheduler scheduler;
    private final Executor executor;
    private final Map<TurnId, Activity> activities = new ConcurrentHashMap<>();
    private final Map<TurnId, List<CompletableFuture<Boolean>>> waiting = new HashMap<>();

    JobUpdates(Database database, TurnQueries turns, Scheduler scheduler, Executor executor) {
        this.database = database;
        this.turns = turns;
        this.scheduler = scheduler;
        this.executor = executor;
    }

    /** Reads now and after each change, until what it reads is wanted or the deadline has passed. */
    <T> CompletableFuture<T> await(TurnId turn, Instant deadline, Supplier<T> read, Predicate<T> wanted) {
        // Listening starts before the read, so that no change falls between the two.
        CompletableFuture<Boolean> change = listen(turn);
        boolean listening = false;
        try {
            T now = read.get();
            long left = Duration.between(scheduler.now(), deadline).toMillis();
            if (wanted.test(now) || left <= 0) {
                return CompletableFuture.completedFuture(now);
            }
            listening = true;
            return change.completeOnTimeout(false, left, TimeUnit.MILLISECONDS)
                    .thenComposeAsync(
                            changed -> {
                                forget(turn, change);
                                return await(turn, deadline, read, wanted);
                            },
                            executor);
        } finally {
            if (!listening) {
                forget(turn, change);
            }
        }
    }

    Activity activity(TurnId turn) {
        return activities.getOrDefault(turn, Activity.NONE);
    }

    void progressed(TurnId turn, Activity activity) {
        if (!activity.equals(activities.put(turn, activity))) {
            wakeWaiters(turn);
        }
    }

    void ended(TurnId turn) {
        database.afterCommit(() -> activities.remove(turn));
        wakeWaiters(turn);
    }

    @Override
    public void asked(Conversation conversation, Request request) {
        turns.unfinished(conversation.id()).forEach(turn -> wakeWaiters(turn.id()));
    }

    @Override
    public void resolved(Conversation conversation, Request request, Request.Resolution resolution) {
        asked(conversation, request);
    }

    private void wakeWaiters(TurnId turn) {
        database.afterCommit(() -> listeners(turn).forEach(change -> change.complete(true)));
    }

    private synchronized CompletableFuture<Boolean> listen(TurnId turn) {
        CompletableFuture<Boolean> change = new CompletableFuture<>();
        waiting.computeIfAbsent(turn, unused -> new ArrayList<>()).add(change);
        return change;
    }

    private synchronized List<CompletableFuture<Boolean>> listeners(TurnId turn) {
        return List.copyOf(waiting.getOrDefault(turn, List.of()));
    }

    private synchronized void forget(TurnId turn, CompletableFuture<Boolean> change) {
        waiting.computeIfPresent(
                turn, (unused, all) -> all.removeIf(listening -> listening == change) && all.isEmpty() ? null : all);
    }
}
