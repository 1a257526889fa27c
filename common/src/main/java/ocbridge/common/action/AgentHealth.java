package ocbridge.common.action;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.ModelChoice;
import org.jspecify.annotations.Nullable;

/** Whether the backends answer. Each is probed on its own threads, and for three seconds at most. */
public final class AgentHealth {
    /** In place of the version of a backend that starts on first use. */
    public static final String NOT_STARTED = Agent.NOT_STARTED;

    private final Backends backends;

    public AgentHealth(Backends backends) {
        this.backends = backends;
    }

    /** In the order of the settings. */
    public List<BackendName> names() {
        return backends.all().stream().map(Backend::name).toList();
    }

    public boolean isDefault(BackendName name) {
        return backends.defaults().contains(backends.get(name));
    }

    /** Its version; empty if it is down, slow, or refuses our password. */
    public CompletableFuture<Optional<String>> check(BackendName name) {
        return backends.probe(backends.get(name)).check();
    }

    /** The version of the first default backend to answer; empty if none does. */
    public CompletableFuture<Optional<String>> check() {
        return backends.firstUp(backends.defaults()).thenApply(first -> first.map(Backends.Answer::version));
    }

    /** Calls the agent. An agent that cannot list models is assumed to have one. */
    public boolean hasUsableModel(BackendName name, @Nullable String directory) {
        return backends.get(name)
                .agent()
                .ability(ModelChoice.class)
                .map(choice -> choice.hasUsableModel(directory))
                .orElse(true);
    }

    /** Asks the first default backend. */
    public boolean hasUsableModel(@Nullable String directory) {
        return hasUsableModel(backends.defaults().get(0).name(), directory);
    }
}
