package ocbridge.common.turtle;

import java.util.List;
import java.util.Optional;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolServer;
import ocbridge.common.agent.Usage;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Extension;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnListener;

/** What holding a turtle does to a conversation's turns: the tools, the distrust, the approval of programs, and the stop. */
record TurtleTurns(Database database, TurtleStore turtles, OrderStore orders, TurnQueries turns, String toolsUrl)
        implements Extension, TurnListener {
    private static final String REQUEST = "turtle_order_";

    @Override
    public boolean distrusts(Conversation conversation) {
        return turtles.heldBy(conversation.id()).isPresent();
    }

    @Override
    public SessionSetup extend(SessionSetup setup, Conversation conversation) {
        return setup.withServers(turtles.heldBy(conversation.id()).stream()
                .map(turtle -> new ToolServer(turtle.id(), toolsUrl, turtle.secret()))
                .toList());
    }

    @Override
    public List<AgentRequests.Listed> requests(String directory) {
        return orders.awaitingApproval().stream()
                .flatMap(order -> turns
                        .find(order.turn())
                        .map(Turn::session)
                        .filter(session -> session.directory().equals(directory))
                        .map(session -> request(order, session))
                        .stream())
                .toList();
    }

    /** With no pattern, nothing can be granted for later programs. */
    private static AgentRequests.Listed request(Order order, Session session) {
        Ask ask = new Ask.Permission(
                TurtleTool.RUN.wireName(), ((Task.Run) order.task()).program(), List.of(), List.of(), null);
        return new AgentRequests.Listed(REQUEST + order.id(), session.id(), null, false, () -> Optional.of(ask));
    }

    @Override
    public boolean owns(String request) {
        return request.matches(REQUEST + "\\d{1,18}");
    }

    @Override
    public boolean decide(String request, boolean isAllowed, String reason) {
        return database.transaction(db -> {
            Optional<Order> waiting = orders.find(Long.parseLong(request.substring(REQUEST.length())))
                    .filter(order -> order.stage() == Order.Stage.AWAITING_APPROVAL);
            waiting.ifPresent(
                    isAllowed
                            ? orders::approve
                            : order -> orders.record(order, Report.of(Report.Status.REFUSED, reason)));
            return waiting.isPresent();
        });
    }

    @Override
    public void stopping(Conversation conversation, Turn turn) {
        turtles.heldBy(conversation.id())
                .flatMap(turtle -> orders.latest(turtle.id()))
                .filter(order -> order.turn().equals(turn.id()))
                .ifPresent(orders::stop);
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        stopping(conversation, turn);
        turtles.heldBy(conversation.id())
                .filter(turtle -> turn.id().equals(turtle.turn()))
                .ifPresent(turtle -> turtles.release(turtle.id()));
    }
}
