package ocbridge.common.turtle;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Turn;
import org.jspecify.annotations.Nullable;

/** The agent's end: it turns a tool call into an order, and waits for what became of that. */
public final class TurtleCalls {
    /** OpenCode v1 gives a call 60 s. Longer work is collected by a later call. */
    private static final Duration LONGEST_CALL = Duration.ofSeconds(45);

    private static final Duration LONGEST_LOOK = Duration.ofSeconds(10);

    private final Database database;
    private final TurtleStore turtles;
    private final OrderStore orders;
    private final TurnQueries turns;
    private final Scheduler clock;
    private final Consumer<Session> onRequest;

    /** @param delivered to be run once the agent has the text */
    public record Answer(String text, boolean isError, Runnable delivered) {}

    /** @param isEarlier whether the call made no order, since this one comes first */
    private record Awaited(Order order, Turn caller, boolean isEarlier) {}

    /** @param onRequest is told of a session that now waits for an approval */
    TurtleCalls(
            Database database,
            TurtleStore turtles,
            OrderStore orders,
            TurnQueries turns,
            Scheduler clock,
            Consumer<Session> onRequest) {
        this.database = database;
        this.turtles = turtles;
        this.orders = orders;
        this.turns = turns;
        this.clock = clock;
        this.onRequest = onRequest;
    }

    public boolean accepts(String secret) {
        return turtles.withSecret(secret).isPresent();
    }

    /** @param caller null unless the agent says which session calls */
    public CompletableFuture<Answer> call(
            String secret, @Nullable SessionId caller, TurtleTool tool, JsonNode arguments) {
        Awaited awaited;
        try {
            awaited = database.transaction(
                    db -> begin(turtles.withSecret(secret).orElseThrow(), caller, tool, arguments));
        } catch (IllegalArgumentException e) {
            return CompletableFuture.completedFuture(new Answer("Nothing was done. " + e.getMessage(), true, () -> {}));
        }
        Order order = awaited.order();
        Instant deadline = clock.now().plus(order.task() instanceof Task.Look ? LONGEST_LOOK : LONGEST_CALL);
        return orders.waiters()
                .await(order.turtle(), deadline, () -> orders.find(order.id()).orElseThrow(), Order::isEnded)
                .thenApply(last -> database.transaction(
                        db -> answer(order.id(), awaited.caller(), awaited.isEarlier() && tool != TurtleTool.STATE)));
    }

    private Awaited begin(Turtle turtle, @Nullable SessionId caller, TurtleTool tool, JsonNode arguments) {
        Turn turn = Optional.ofNullable(turtle.holder())
                .flatMap(holder -> turns.pending(holder).stream().findFirst())
                .filter(running -> running.state() == Turn.State.SUBMITTED
                        && (caller == null
                                || caller.equals(
                                        requireNonNull(running.session()).id())))
                .orElseThrow(() -> new IllegalArgumentException("This session does not drive the turtle now."));
        boolean playerApproves = turtle.turn() != null;
        Task task = switch (tool) {
            case STATE -> new Task.Look();
            case ACT -> Task.Act.read(arguments.path("steps"));
            case RUN -> Task.Run.read(arguments.path("program"), playerApproves);
        };
        // An agent whose call broke off does not know that its order went on, and would send it again.
        Optional<Order> earlier = orders.latest(turtle.id())
                .filter(order -> !order.isEnded()
                        || (!order.told()
                                && order.conversation().equals(turn.conversation())
                                && !(order.task() instanceof Task.Look)));
        if (earlier.isPresent() && !earlier.get().conversation().equals(turn.conversation())) {
            throw new IllegalArgumentException(
                    "The turtle has yet to say how another conversation's order ended. It may be out of reach.");
        } else if (earlier.isPresent()) {
            return new Awaited(earlier.get(), turn, true);
        }
        boolean mustAsk = task instanceof Task.Run && !playerApproves;
        if (mustAsk) {
            database.afterCommit(() -> onRequest.accept(requireNonNull(turn.session())));
        }
        return new Awaited(
                orders.add(turtle, turn, task, mustAsk ? Order.Stage.AWAITING_APPROVAL : Order.Stage.WAITING),
                turn,
                false);
    }

    private Answer answer(long id, Turn caller, boolean isInstead) {
        Order before = orders.find(id).orElseThrow();
        if (before.stage() == Order.Stage.WAITING) {
            // It must not set off hours later, when the turtle's chunk is loaded again.
            orders.record(before, Report.of(Report.Status.NOT_SENT, "The turtle does not answer."));
        } else if (before.stage() == Order.Stage.SENT && before.report() == null) {
            // The poll that took it may have been a dead one.
            orders.stop(before);
        }
        Order order = orders.find(id).orElseThrow();
        String account = OrderAccount.of(order, turtles.find(order.turtle()).orElseThrow());
        // A stopped agent has left its call, though the answer can still be written.
        boolean isHeard = order.isEnded()
                && turns.find(caller.id())
                        .filter(turn -> !turn.isFinished() && !turn.stopRequested())
                        .isPresent();
        return new Answer(
                isInstead
                        ? "This call was NOT carried out, since you had not heard how the order before it went. Read that first.\n"
                                + account
                        : account,
                false,
                isHeard ? () -> orders.markTold(order) : () -> {});
    }
}
