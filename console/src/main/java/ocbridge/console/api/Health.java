package ocbridge.console.api;

import io.javalin.http.Context;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import ocbridge.common.Core;
import ocbridge.common.failure.Failure;
import ocbridge.console.Refusal;
import ocbridge.console.Surroundings;
import ocbridge.console.Vital;

/** The state of each part, for the page, the metrics and the readiness route alike. */
public record Health(Core core, Surroundings surroundings) {
    /** The event stream, the outbox and muted rooms are left out of {@code ready}: they lose nothing. */
    public record Report(
            Vital openCode, Vital events, Vital matrix, Vital storage, int outboxDepth, List<String> mutedRooms) {
        public boolean ready() {
            return Stream.of(openCode, matrix, storage).noneMatch(vital -> vital.level() == Vital.Level.DOWN);
        }

        public List<Vital> parts() {
            return List.of(openCode, events, matrix, storage);
        }
    }

    record Part(String name, String state, String detail) {}

    record Readiness(boolean ready, List<Part> parts, int outboxDepth) {}

    public Report check() {
        Vital openCode = core.health()
                .check()
                .join()
                .map(server -> new Vital("opencode", Vital.Level.UP, server.version()))
                .orElse(new Vital("opencode", Vital.Level.DOWN, "does not answer, or refuses the password"));
        Vital storage = core.database().isWritable()
                ? new Vital("storage", Vital.Level.UP, "writable")
                : new Vital("storage", Vital.Level.DOWN, Refusal.explain(Failure.Kind.STORAGE));
        return new Report(
                openCode,
                surroundings.events(),
                surroundings.matrix(),
                storage,
                surroundings.outboxDepth(),
                surroundings.mutedRooms());
    }

    public void serveReadiness(Context context) {
        Report report = check();
        List<Part> parts = report.parts().stream()
                .map(vital -> new Part(vital.name(), vital.level().name().toLowerCase(Locale.ROOT), vital.detail()))
                .toList();
        context.status(report.ready() ? 200 : 503).json(new Readiness(report.ready(), parts, report.outboxDepth()));
    }
}
