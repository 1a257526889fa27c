package ocbridge.common.agent;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/** Whether one backend answers. Callers share one probe, so a flood of health checks is one call at a time. */
public final class BackendProbe {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final Duration PROMPT_ANSWER = Duration.ofSeconds(1);

    private final Backend backend;
    private CompletableFuture<Optional<String>> probe = CompletableFuture.completedFuture(Optional.empty());
    private @Nullable CompletableFuture<Boolean> promptAnswer;
    private volatile boolean timedOut;

    public BackendProbe(Backend backend) {
        this.backend = backend;
    }

    /** Its version; empty if it is down, slow, or refuses our password. */
    public synchronized CompletableFuture<Optional<String>> check() {
        return running().copy().completeOnTimeout(Optional.empty(), TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /**
     * Whether it answers within a second of the probe's start. One that was too slow is not waited for again until it has
     * answered, so a frozen backend costs that second once.
     */
    public synchronized CompletableFuture<Boolean> answersPromptly() {
        boolean isKnownFrozen = timedOut;
        CompletableFuture<Optional<String>> version = running();
        if (isKnownFrozen) {
            return CompletableFuture.completedFuture(false);
        }
        if (promptAnswer == null) {
            CompletableFuture<Boolean> answer = version.thenApply(Optional::isPresent);
            backend.scheduler().deadline(PROMPT_ANSWER, () -> answer.complete(false));
            promptAnswer = answer;
        }
        return promptAnswer;
    }

    private CompletableFuture<Optional<String>> running() {
        if (probe.isDone()) {
            promptAnswer = null;
            probe = CompletableFuture.supplyAsync(this::version, backend.scheduler()::execute)
                    .exceptionally(failure -> Optional.empty());
        }
        return probe;
    }

    private Optional<String> version() {
        try {
            String version = backend.agent().version();
            timedOut = false;
            return Optional.of(version);
        } catch (BridgeException e) {
            timedOut = e.is(Failure.Kind.UPSTREAM_SILENT);
            return Optional.empty();
        }
    }
}
