package ocbridge.common.turtle;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.phrase.Declined;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Json;

/** The turtle's end: it tells how it stands, and waits for an order or a stop. */
public final class TurtleLink {
    /** Two of the turtle's polls. */
    private static final Duration PRESENT_FOR = Duration.ofSeconds(60);

    private static final int MAX_FOR_A_TOKEN = 1000;
    private static final int MAX_NAME = 40;

    private final Map<Long, Instant> heardAt = new ConcurrentHashMap<>();
    private final Database database;
    private final TurtleStore turtles;
    private final OrderStore orders;
    private final Scheduler clock;

    /**
     * @param last the number of the latest order in the turtle's journal
     * @param state as it was sent, and {@code report} too
     */
    public record Sync(String key, JsonNode name, boolean serving, long last, JsonNode state, JsonNode report) {}

    TurtleLink(Database database, TurtleStore turtles, OrderStore orders, Scheduler clock) {
        this.database = database;
        this.turtles = turtles;
        this.orders = orders;
        this.clock = clock;
    }

    /** Completes with {@code {order}}, {@code {stop}} or, after the wait, an empty object. */
    public CompletableFuture<ObjectNode> sync(String owner, Sync sync, Duration wait) {
        Report report = Report.read(sync.report());
        long id = database.transaction(db -> {
            Turtle turtle = turtles.find(owner, sync.key()).orElseGet(() -> add(owner, sync.key()));
            String name = requireNonNullElse(Untrusted.optionalLine(sync.name(), MAX_NAME), "turtle");
            turtles.update(
                    turtle, name, sync.serving(), sync.state().has("position") ? TurtleState.read(sync.state()) : null);
            orders.latest(turtle.id())
                    .filter(order -> order.stage() == Order.Stage.SENT)
                    .ifPresent(order -> settle(order, sync.last(), report));
            return turtle.id();
        });
        heardAt.put(id, clock.now());
        boolean isAtWork = sync.last() > 0 && report.status() == Report.Status.RUNNING;
        return orders.waiters()
                .await(
                        id,
                        clock.now().plus(wait),
                        () -> isAtWork ? stopFor(id, sync.last()) : orderFor(id, sync),
                        answer -> !answer.isEmpty());
    }

    boolean isPresent(Turtle turtle) {
        return !clock.hasPassed(PRESENT_FOR, heardAt.getOrDefault(turtle.id(), Instant.EPOCH));
    }

    private Turtle add(String owner, String key) {
        if (turtles.countOf(owner) >= MAX_FOR_A_TOKEN) {
            throw new Declined(TurtlePhrase.TOO_MANY, MAX_FOR_A_TOKEN);
        }
        return turtles.add(owner, key);
    }

    private void settle(Order sent, long last, Report report) {
        if (last == sent.number()) {
            orders.record(sent, report);
        } else if (last > sent.number() || sent.report() != null) {
            // Its files have gone back in time, or another turtle has a copy of them. Sending it again could repeat it.
            orders.record(sent, Report.of(Report.Status.LOST, ""));
        } else if (sent.stopRequested()) {
            orders.record(sent, Report.of(Report.Status.NOT_SENT, "It was stopped first."));
        }
    }

    /** Any work but that of the open order must stop too, as after a restore. */
    private ObjectNode stopFor(long turtle, long running) {
        boolean mayGoOn = orders.latest(turtle)
                .filter(order ->
                        order.stage() == Order.Stage.SENT && order.number() == running && !order.stopRequested())
                .isPresent();
        return mayGoOn ? Json.object() : Json.object().put("stop", running);
    }

    private ObjectNode orderFor(long turtle, Sync sync) {
        Optional<Order> due = database.transaction(db -> orders.latest(turtle)
                .filter(order -> !order.stopRequested()
                        && (order.stage() == Order.Stage.WAITING
                                || (order.stage() == Order.Stage.SENT && order.number() > sync.last())))
                .filter(order ->
                        sync.serving() || turtles.find(turtle).map(Turtle::turn).isPresent())
                .flatMap(order -> {
                    if (order.stage() == Order.Stage.WAITING) {
                        orders.markSent(order, turtles.nextNumber(turtle, sync.last()));
                    }
                    return orders.find(order.id());
                }));
        if (due.isEmpty()) {
            return Json.object();
        }
        database.flush();
        ObjectNode order = Json.MAPPER.valueToTree(due.get().task());
        return Json.object()
                .set(
                        "order",
                        order.put("number", due.get().number())
                                .put("turn", due.get().turn().value()));
    }
}
