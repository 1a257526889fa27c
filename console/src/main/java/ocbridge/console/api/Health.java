package ocbridge.console.api;

import io.javalin.http.Context;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.agent.BackendName;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.storage.Database;
import ocbridge.console.ComponentHealth;
import ocbridge.console.DaemonStatus;
import ocbridge.console.Refusal;
import ocbridge.console.Words;

/** The state of each part, for the page, the metrics and the readiness route alike. */
public record Health(Database database, AgentHealth agent, DaemonStatus status) {
    /** One backend's health, and whether new conversations may go to it. */
    public record BackendHealth(ComponentHealth health, boolean isDefault) {}

    /**
     * The event stream, the outbox and muted rooms are left out of {@code ready}: they lose nothing.
     *
     * @param backends {@code opencode} first
     */
    public record Report(
            List<BackendHealth> backends,
            ComponentHealth events,
            ComponentHealth matrix,
            ComponentHealth storage,
            int outboxDepth,
            List<String> mutedRooms) {
        public boolean ready() {
            return !isDown(matrix)
                    && !isDown(storage)
                    && backends.stream().anyMatch(backend -> backend.isDefault() && !isDown(backend.health()));
        }

        private static boolean isDown(ComponentHealth component) {
            return component.level() == ComponentHealth.Level.DOWN;
        }

        public ComponentHealth openCode() {
            return backends.get(0).health();
        }

        public List<ComponentHealth> parts() {
            return List.of(openCode(), events, matrix, storage);
        }

        public List<ComponentHealth> furtherBackends() {
            return backends.stream().skip(1).map(BackendHealth::health).toList();
        }
    }

    record Part(String name, String state, String detail) {}

    record Readiness(boolean ready, List<Part> parts, List<Part> backends, int outboxDepth) {}

    public Report check() {
        return reportWith(probeBackends().join());
    }

    /** All at once, so that those that are frozen cost one timeout. */
    CompletableFuture<List<BackendHealth>> probeBackends() {
        List<CompletableFuture<BackendHealth>> probes = agent.names().stream()
                .map(name -> agent.check(name)
                        .thenApply(version -> new BackendHealth(healthOf(name, version), agent.isDefault(name))))
                .toList();
        return CompletableFuture.allOf(probes.toArray(CompletableFuture[]::new))
                .thenApply(all -> probes.stream().map(CompletableFuture::join).toList());
    }

    private static ComponentHealth healthOf(BackendName backend, Optional<String> version) {
        String name = backend.value();
        if (version.isEmpty()) {
            return backend.equals(BackendName.OPENCODE)
                    ? new ComponentHealth(
                            name,
                            ComponentHealth.Level.DOWN,
                            "does not answer, or refuses the password",
                            "ne répond pas, ou refuse le mot de passe")
                    : new ComponentHealth(
                            name,
                            ComponentHealth.Level.DOWN,
                            "does not answer; ocbridge doctor says why",
                            "ne répond pas ; ocbridge doctor en donne la cause");
        }
        return version.get().equals(AgentHealth.NOT_STARTED)
                ? new ComponentHealth(
                        name,
                        ComponentHealth.Level.OFF,
                        Phrase.BACKEND_STANDBY.in(Language.EN),
                        Phrase.BACKEND_STANDBY.in(Language.FR))
                : new ComponentHealth(name, ComponentHealth.Level.UP, version.get(), version.get());
    }

    /** Calls no server. */
    Report reportWith(List<BackendHealth> backends) {
        ComponentHealth storage = database.isWritable()
                ? new ComponentHealth("storage", ComponentHealth.Level.UP, "writable", "accessible en écriture")
                : new ComponentHealth(
                        "storage",
                        ComponentHealth.Level.DOWN,
                        Refusal.explain(Words.ENGLISH, Failure.Kind.STORAGE),
                        Refusal.explain(Words.FRENCH, Failure.Kind.STORAGE));
        return new Report(
                backends, status.events(), status.matrix(), storage, status.outboxDepth(), status.mutedRooms());
    }

    public void serveReadiness(Context context) {
        Report report = check();
        List<Part> parts = report.parts().stream().map(Health::part).toList();
        List<Part> backends = report.backends().stream()
                .map(backend -> part(backend.health()))
                .toList();
        context.status(report.ready() ? 200 : 503)
                .json(new Readiness(report.ready(), parts, backends, report.outboxDepth()));
    }

    private static Part part(ComponentHealth component) {
        return new Part(component.name(), component.level().name().toLowerCase(Locale.ROOT), component.detail());
    }
}
