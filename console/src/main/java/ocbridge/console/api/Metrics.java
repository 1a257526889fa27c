package ocbridge.console.api;

import io.javalin.http.Context;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Deciding;
import ocbridge.common.agent.Usage;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnListener;
import ocbridge.console.ComponentHealth;

/** What {@code /metrics} tells Prometheus. No label holds a name that a user chose. */
public final class Metrics implements TurnListener {
    private static final Duration[] BUCKETS = IntStream.of(1, 5, 15, 60, 300, 900, 1800, 3600)
            .mapToObj(Duration::ofSeconds)
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final MultiGauge parts = MultiGauge.builder("ocbridge.up")
            .description("1 if the part works; absent if it is switched off")
            .register(registry);
    private final MultiGauge backends = MultiGauge.builder("ocbridge.backend.up")
            .description("1 if the backend answers; absent until one that starts on first use is used")
            .register(registry);
    private final Database database;
    private final Scheduler scheduler;
    private final Health health;

    public Metrics(
            Database database, Conversations conversations, Deciding deciding, Scheduler scheduler, Health health) {
        this.database = database;
        this.scheduler = scheduler;
        this.health = health;
        gauge("ocbridge.requests.open", "Permissions and questions that wait for a person", () -> deciding.countOpen());
        gauge("ocbridge.conversations.busy", "Conversations with an unfinished turn", () -> conversations.countBusy());
        gauge(
                "ocbridge.outbox.depth",
                "Matrix messages not yet sent",
                () -> health.status().outboxDepth());
        // A series that starts at its first event hides that event from rate().
        for (Conversation.Kind kind : Conversation.Kind.values()) {
            Stream.of(Turn.State.DONE, Turn.State.FAILED, Turn.State.STOPPED).forEach(outcome -> turns(kind, outcome));
        }
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        String transport = turn.kind().wireName();
        database.afterCommit(() -> {
            turns(turn.kind(), outcome.state()).increment();
            registry.counter("ocbridge.cost.dollars", "surface", transport).increment(usage.cost());
            Timer.builder("ocbridge.turn.duration")
                    .description("From acceptance to outcome")
                    .tag("surface", transport)
                    .serviceLevelObjectives(BUCKETS)
                    .register(registry)
                    .record(scheduler.since(turn.createdAt()));
        });
    }

    public void serve(Context context) {
        Health.Report report = health.check();
        parts.register(rows("part", report.parts().stream()), true);
        backends.register(rows("backend", report.backends().stream().map(Health.BackendHealth::health)), true);
        context.contentType("text/plain; version=0.0.4; charset=utf-8").result(registry.scrape());
    }

    private static List<MultiGauge.Row<?>> rows(String label, Stream<ComponentHealth> components) {
        return components
                .filter(component -> component.level() != ComponentHealth.Level.OFF)
                .<MultiGauge.Row<?>>map(component -> MultiGauge.Row.of(
                        Tags.of(label, component.name()), component.level() == ComponentHealth.Level.UP ? 1 : 0))
                .toList();
    }

    private Counter turns(Conversation.Kind kind, Turn.State outcome) {
        return registry.counter(
                "ocbridge.turns",
                "surface",
                kind.wireName(),
                "outcome",
                outcome.name().toLowerCase(Locale.ROOT));
    }

    private void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder(name, value).description(description).register(registry);
    }
}
