package ocbridge.proxy;

import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Activity;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.concurrent.Waiters;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestListener;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.TurnId;

/** Wakes the calls that wait for a job to change. A waiting call is a future, and holds no thread. */
final class JobUpdates implements RequestListener {
    private final Database database;
    private final TurnQueries turns;

    private final Map<TurnId, Activity> activities = new ConcurrentHashMap<>();
    private final Waiters<TurnId> waiters;

    JobUpdates(Database database, TurnQueries turns, Scheduler scheduler, Executor executor) {
        this.database = database;
        this.turns = turns;
        waiters = new Waiters<>(scheduler, executor);
    }

    /** Reads now and after each change, until what it reads is wanted or the deadline has passed. */
    <T> CompletableFuture<T> await(TurnId turn, Instant deadline, Supplier<T> read, Predicate<T> wanted) {
        return waiters.await(turn, deadline, read, wanted);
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
        database.afterCommit(() -> waiters.wake(turn));
    }
}
