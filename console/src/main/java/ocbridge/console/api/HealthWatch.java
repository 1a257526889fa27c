package ocbridge.console.api;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.console.ComponentHealth;
import org.jspecify.annotations.Nullable;

/** Notices a change of health, which no write to the database announces. It rests while nobody asks. */
public final class HealthWatch {
    /** A reader who wants to go on hearing of changes asks again within this time. */
    public static final Duration RENEW_WITHIN = Duration.ofMinutes(1);

    private static final Duration PERIOD = Duration.ofSeconds(2);

    private final Health health;
    private final Scheduler scheduler;
    private final Runnable onChange;

    /** Null while at rest. */
    private Health.@Nullable Report last;

    private Instant askedAt = Instant.EPOCH;

    public HealthWatch(Health health, Scheduler scheduler, Runnable onChange) {
        this.health = health;
        this.scheduler = scheduler;
        this.onChange = onChange;
    }

    /** Waits for the backends only after a rest. */
    public synchronized Health.Report current() {
        askedAt = scheduler.now();
        if (last == null) {
            last = health.check();
            schedule(last);
        }
        return last;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A check that fails keeps the last report.
    private void schedule(Health.Report before) {
        scheduler.deadline(
                PERIOD,
                () -> backends(before)
                        .thenApplyAsync(health::reportWith, scheduler::execute)
                        .exceptionally(failure -> before)
                        .thenAccept(this::note));
    }

    /** An event stream that stays connected shows that OpenCode is still there, so it is not asked. */
    private CompletableFuture<List<Health.BackendHealth>> backends(Health.Report before) {
        boolean isKnownUp = before.furtherBackends().isEmpty()
                && before.openCode().level() == ComponentHealth.Level.UP
                && health.status().events().level() == ComponentHealth.Level.UP;
        return isKnownUp ? CompletableFuture.completedFuture(before.backends()) : health.probeBackends();
    }

    private synchronized void note(Health.Report report) {
        if (scheduler.hasPassed(RENEW_WITHIN.multipliedBy(2), askedAt)) {
            last = null;
            return;
        }
        schedule(report);
        if (!report.equals(last)) {
            last = report;
            onChange.run();
        }
    }
}
