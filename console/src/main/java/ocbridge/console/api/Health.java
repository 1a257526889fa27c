package ocbridge.console.api;

import io.javalin.http.Context;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.console.ComponentHealth;
import ocbridge.console.DaemonStatus;
import ocbridge.console.Refusal;
import ocbridge.console.Words;

/** The state of each part, for the page, the metrics and the readiness route alike. */
public record Health(Database database, AgentHealth agent, DaemonStatus status) {
    /** The event stream, the outbox and muted rooms are left out of {@code ready}: they lose nothing. */
    public record Report(
            ComponentHealth openCode,
            ComponentHealth events,
            ComponentHealth matrix,
            ComponentHealth storage,
            int outboxDepth,
            List<String> mutedRooms) {
        public boolean ready() {
            return Stream.of(openCode, matrix, storage)
                    .noneMatch(component -> component.level() == ComponentHealth.Level.DOWN);
        }

        public List<ComponentHealth> parts() {
            return List.of(openCode, events, matrix, storage);
        }
    }

    record Part(String name, String state, String detail) {}

    record Readiness(boolean ready, List<Part> parts, int outboxDepth) {}

    public Report check() {
        return reportWith(probeOpenCode().join());
    }

    CompletableFuture<ComponentHealth> probeOpenCode() {
        return agent.check()
                .thenApply(answer -> answer.map(
                                version -> new ComponentHealth("opencode", ComponentHealth.Level.UP, version, version))
                        .orElse(new ComponentHealth(
                                "opencode",
                                ComponentHealth.Level.DOWN,
                                "does not answer, or refuses the password",
                                "ne répond pas, ou refuse le mot de passe")));
    }

    /** Calls no server. */
    Report reportWith(ComponentHealth openCode) {
        ComponentHealth storage = database.isWritable()
                ? new ComponentHealth("storage", ComponentHealth.Level.UP, "writable", "accessible en écriture")
                : new ComponentHealth(
                        "storage",
                        ComponentHealth.Level.DOWN,
                        Refusal.explain(Words.ENGLISH, Failure.Kind.STORAGE),
                        Refusal.explain(Words.FRENCH, Failure.Kind.STORAGE));
        return new Report(
                openCode, status.events(), status.matrix(), storage, status.outboxDepth(), status.mutedRooms());
    }

    public void serveReadiness(Context context) {
        Report report = check();
        List<Part> parts = report.parts().stream()
                .map(component -> new Part(
                        component.name(), component.level().name().toLowerCase(Locale.ROOT), component.detail()))
                .toList();
        context.status(report.ready() ? 200 : 503).json(new Readiness(report.ready(), parts, report.outboxDepth()));
    }
}
