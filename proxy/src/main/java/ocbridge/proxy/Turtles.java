package ocbridge.proxy;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.opencode.ToolPolicy;
import ocbridge.common.opencode.Usage;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Surface;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.Turns;

/** Turtles' conversations. A turtle is known by its token; its {@code turtleId} is only a label. */
final class Turtles implements Surface {
    record Asked(SessionId session, CompletableFuture<Outcome> outcome) {}

    private static final ToolPolicy TOOLS = new ToolPolicy.NoTools();

    private final Core core;
    private final Map<TurnId, CompletableFuture<Outcome>> waiting = new ConcurrentHashMap<>();

    Turtles(Core core) {
        this.core = core;
    }

    SessionId openSession(String owner, String title) {
        Session session = core.sessions().create(title, TOOLS);
        core.database().atomically(() -> {
            ConversationId id = core.conversations()
                    .open(Conversation.Kind.TURTLE, UUID.randomUUID().toString(), owner)
                    .id();
            core.conversations().relabel(id, title);
            core.conversations().bind(id, session);
        });
        return session.id();
    }

    Asked ask(String owner, AskRequest request) {
        String name = request.turtleId() == null ? "Turtle" : "Turtle " + request.turtleId();
        SessionId session = request.session() == null ? openSession(owner, name) : request.session();
        return core.database().transaction(db -> {
            // Someone else's session looks exactly like one that is gone.
            Conversation conversation = core.conversations()
                    .holding(session)
                    .filter(found -> found.kind() == Conversation.Kind.TURTLE
                            && found.owner().equals(owner))
                    .orElseThrow(() -> ApiError.of(Failure.Kind.SESSION_GONE));
            Turn turn = core.turns()
                    .accept(conversation.id(), UUID.randomUUID().toString(), request.prompt(), Turns.WhenBusy.REJECT);
            CompletableFuture<Outcome> outcome = new CompletableFuture<>();
            waiting.put(turn.id(), outcome);
            return new Asked(session, outcome);
        });
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        core.database().afterCommit(() -> {
            CompletableFuture<Outcome> waiter = waiting.remove(turn.id());
            if (waiter != null) {
                waiter.complete(outcome);
            }
        });
    }

    @Override
    public ToolPolicy tools(Conversation conversation) {
        return TOOLS;
    }

    @Override
    public boolean takesNotices() {
        return false;
    }
}
