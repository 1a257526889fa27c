package ocbridge.common.agent;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Whether one backend answers. Callers share one probe, so a flood of health checks is one call at a time. */
public final class BackendProbe {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final Backend backend;
    private CompletableFuture<Optional<String>> probe = CompletableFuture.completedFuture(Optional.empty());

    public BackendProbe(Backend backend) {
        this.backend = backend;
    }

    /** Its version; empty if it is down, slow, or refuses our password. */
    public synchronized CompletableFuture<Optional<String>> check() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(
                            () -> Optional.of(backend.agent().version()), backend.scheduler()::execute)
                    .exceptionally(failure -> Optional.empty());
        }
        return probe.copy().completeOnTimeout(Optional.empty(), TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }
}
