package ocbridge.common.opencode;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import ocbridge.common.schedule.Scheduler;

/** Whether OpenCode answers. Callers share one probe, so a flood of health checks is one call at a time. */
public final class OpenCodeHealth {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final OpenCode openCode;
    private final Scheduler scheduler;
    private CompletableFuture<Optional<ServerInfo>> probe = CompletableFuture.completedFuture(Optional.empty());

    public OpenCodeHealth(OpenCode openCode, Scheduler scheduler) {
        this.openCode = openCode;
        this.scheduler = scheduler;
    }

    /** Empty if it is down, slow, or refuses our password. */
    public synchronized CompletableFuture<Optional<ServerInfo>> check() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(() -> Optional.of(openCode.info()), scheduler::execute)
                    .exceptionally(failure -> Optional.empty());
        }
        return probe.copy().completeOnTimeout(Optional.empty(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }
}
