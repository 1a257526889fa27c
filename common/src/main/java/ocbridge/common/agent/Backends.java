package ocbridge.common.agent;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;

/** The backends in the settings. Stored rows may name one that is no longer among them. */
public final class Backends {
    public record Answer(Backend backend, String version) {}

    private final List<Backend> all;
    private final List<Backend> defaults;
    private final Map<BackendName, BackendProbe> probes;

    /** @param defaults where new conversations go: at least one, and all among {@code all} */
    public Backends(List<Backend> all, List<BackendName> defaults) {
        this.all = List.copyOf(all);
        probes = all.stream().collect(Collectors.toMap(Backend::name, BackendProbe::new));
        this.defaults = defaults.stream().distinct().map(this::get).toList();
        if (defaults.isEmpty()) {
            throw new IllegalArgumentException("No default backend");
        }
    }

    public static Backends only(Backend backend) {
        return new Backends(List.of(backend), List.of(backend.name()));
    }

    public List<Backend> all() {
        return all;
    }

    public List<Backend> defaults() {
        return defaults;
    }

    public Optional<Backend> find(BackendName name) {
        return all.stream().filter(backend -> backend.name().equals(name)).findFirst();
    }

    /** @throws BridgeException {@code BACKEND_REMOVED} if the settings do not have it */
    public Backend get(BackendName name) {
        return find(name).orElseThrow(() -> new BridgeException(Failure.Kind.BACKEND_REMOVED, name.value()));
    }

    public BackendProbe probe(Backend backend) {
        return requireNonNull(probes.get(backend.name()));
    }

    /** The first of those to answer a probe; empty if none does. */
    public CompletableFuture<Optional<Answer>> firstUp(List<Backend> among) {
        CompletableFuture<Optional<Answer>> first = new CompletableFuture<>();
        CompletableFuture<?>[] checks = among.stream()
                .map(backend -> probe(backend)
                        .check()
                        .thenAccept(answer ->
                                answer.ifPresent(version -> first.complete(Optional.of(new Answer(backend, version))))))
                .toArray(CompletableFuture[]::new);
        return CompletableFuture.allOf(checks)
                .thenApply(done -> first.getNow(Optional.empty()))
                .applyToEither(first, answer -> answer);
    }

    /** False too for one that was removed, since nothing says any more where it was. */
    public boolean isLocal(BackendName name) {
        return find(name).filter(Backend::isLocal).isPresent();
    }

    /** Throws as {@link #get} does. */
    public Agent agentOf(Session session) {
        return get(session.backend()).agent();
    }
}
