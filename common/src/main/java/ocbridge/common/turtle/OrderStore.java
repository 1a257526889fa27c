package ocbridge.common.turtle;

import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.concurrent.Waiters;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.text.Json;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;

/** The {@code turtle_order} table. A turtle has one unfinished order at most. Each change wakes those who wait on that turtle. */
record OrderStore(Database database, InstantSource clock, Waiters<Long> waiters) {
    static final Retention RETENTION = Retention.ofHistory("turtle_order", "ended_at", "TRUE");

    Optional<Order> latest(long turtle) {
        return select("turtle_id = ? ORDER BY turtle_id, id DESC LIMIT 1", turtle).stream()
                .findFirst();
    }

    Optional<Order> find(long id) {
        return select("id = ?", id).stream().findFirst();
    }

    List<Order> awaitingApproval() {
        return select("ended_at IS NULL AND stage = ?", Order.Stage.AWAITING_APPROVAL);
    }

    Order add(Turtle turtle, Turn turn, Task task, Order.Stage stage) {
        long id = database.insert(
                "INSERT INTO turtle_order (turtle_id, conversation_id, turn_id, task, stage) VALUES (?, ?, ?, ?, ?)",
                turtle.id(),
                turn.conversation().value(),
                turn.id().value(),
                Json.write(task),
                stage);
        database.afterCommit(() -> waiters.wake(turtle.id()));
        return find(id).orElseThrow();
    }

    void approve(Order order) {
        change(order, "stage = ?", Order.Stage.WAITING);
    }

    void markSent(Order order, long number) {
        change(order, "stage = ?, number = ?", Order.Stage.SENT, number);
    }

    void record(Order order, Report report) {
        if (report.status() != Report.Status.RUNNING) {
            change(
                    order,
                    "stage = ?, report = ?, ended_at = ?",
                    Order.Stage.ENDED,
                    Json.write(report),
                    clock.instant());
        } else if (order.report() == null || order.report().actions() != report.actions()) {
            change(order, "report = ?", Json.write(report));
        }
    }

    /** One that the turtle may have ends only when the turtle has said how. */
    void stop(Order order) {
        if (order.stage() == Order.Stage.SENT) {
            change(order, "stop_requested = ?", true);
        } else if (!order.isEnded()) {
            record(order, Report.of(Report.Status.NOT_SENT, "It was stopped first."));
        }
    }

    void markTold(Order order) {
        database.update("UPDATE turtle_order SET told = TRUE WHERE id = ?", order.id());
    }

    private void change(Order order, String assignments, Object... values) {
        database.update(
                "UPDATE turtle_order SET " + assignments + " WHERE ended_at IS NULL AND id = ?",
                Stream.concat(Stream.of(values), Stream.of(order.id())).toArray());
        database.afterCommit(() -> waiters.wake(order.turtle()));
    }

    private List<Order> select(String condition, Object... arguments) {
        return database.list(
                row -> new Order(
                        row.number("id"),
                        row.number("turtle_id"),
                        new ConversationId(row.number("conversation_id")),
                        new TurnId(row.number("turn_id")),
                        row.number("number"),
                        Json.read(row.text("task"), Task.class),
                        Order.Stage.valueOf(row.text("stage")),
                        row.flag("stop_requested"),
                        row.optionalText("report")
                                .map(json -> Json.read(json, Report.class))
                                .orElse(null),
                        row.flag("told")),
                "SELECT * FROM turtle_order WHERE " + condition,
                arguments);
    }
}
