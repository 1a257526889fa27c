package ocbridge.common.turtle;

import java.util.concurrent.Executor;
import ocbridge.common.Core;
import ocbridge.common.action.Actions;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.concurrent.Waiters;
import ocbridge.common.storage.Database;

/** Wires all that {@code TURTLE_ACTIONS=on} adds to the core. */
public record TurtleControl(Holding holding, TurtleLink link, TurtleCalls calls) {
    /** @param toolsUrl where an agent finds the MCP route */
    public static TurtleControl attach(
            Core core, Database database, Scheduler scheduler, Executor wakeUps, String toolsUrl) {
        Actions actions = core.actions();
        TurtleStore turtles = new TurtleStore(database, scheduler);
        OrderStore orders = new OrderStore(database, scheduler, new Waiters<>(scheduler, wakeUps));
        TurtleTurns turns = new TurtleTurns(database, turtles, orders, actions.turns(), toolsUrl);
        core.extend(turns);
        core.observe(turns);
        TurtleStore.RETENTION.enforce(database, scheduler);
        OrderStore.RETENTION.enforce(database, scheduler);
        TurtleLink link = new TurtleLink(database, turtles, orders, scheduler);
        return new TurtleControl(
                new Holding(database, turtles, link, actions.conversations(), actions.turns(), actions.deciding()),
                link,
                new TurtleCalls(
                        database,
                        turtles,
                        orders,
                        actions.turns(),
                        scheduler,
                        session -> core.onEvent(session.backend(), new AgentEvent.Changed(session.id()))));
    }
}
