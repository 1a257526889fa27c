package ocbridge.common.action;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.concurrent.Scheduler;
import org.jspecify.annotations.Nullable;

/** Whether the agent answers. Callers share one probe, so a flood of health checks is one call at a time. */
public final class AgentHealth {
    private static final Duration TIMEOUT = Duration.ofSeconds(3);

    private final Agent agent;
    private final Scheduler scheduler;
    private CompletableFuture<Optional<String>> probe = CompletableFuture.completedFuture(Optional.empty());

    public AgentHealth(Agent agent, Scheduler scheduler) {
        this.agent = agent;
        this.scheduler = scheduler;
    }

    /** Its version; empty if it is down, slow, or refuses our password. */
    public synchronized CompletableFuture<Optional<String>> check() {
        if (probe.isDone()) {
            probe = CompletableFuture.supplyAsync(() -> Optional.of(agent.version()), scheduler::execute)
                    .exceptionally(failure -> Optional.empty());
        }
        return probe.copy().completeOnTimeout(Optional.empty(), TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Calls the agent. An agent that cannot list models is assumed to have one. */
    public boolean hasUsableModel(@Nullable String directory) {
        return agent.ability(ModelChoice.class)
                .map(choice -> choice.hasUsableModel(directory))
                .orElse(true);
    }
}
