package ocbridge.common.request;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.Usage;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnListener;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;

/** Changes the state of requests, and tells their listeners in the same transaction. The engine then carries each decision to the agent. */
public final class RequestLifecycle implements TurnListener {
    private final List<RequestListener> listeners = new CopyOnWriteArrayList<>();
    private final GrantStore grants;
    private final Database database;
    private final RequestStore store;
    private final ConversationStore conversations;
    private final Transports transports;
    private final TurnStore turns;
    private final AuditLog audit;

    public RequestLifecycle(
            Database database,
            RequestStore store,
            ConversationStore conversations,
            Transports transports,
            TurnStore turns,
            AuditLog audit) {
        this.turns = turns;
        this.audit = audit;
        this.transports = transports;
        this.database = database;
        this.store = store;
        this.conversations = conversations;
        grants = new GrantStore(database);
    }

    public void listen(RequestListener listener) {
        listeners.add(listener);
    }

    /** @param unwanted whether to refuse it without showing it */
    public void add(ConversationId conversation, AgentRequests.Listed listed, Session root, Ask ask, boolean unwanted) {
        database.atomically(() -> {
            boolean granted = ask instanceof Ask.Permission permission
                    && takesGrants(conversations.get(conversation))
                    && grants.covers(conversation, root.id(), permission);
            Request.Resolution unseen = granted ? Request.Resolution.GRANTED : null;
            Conversation holder = conversations.get(conversation);
            String board = listeners.stream()
                    .flatMap(listener -> listener.board(holder).stream())
                    .findFirst()
                    .orElse(null);
            long id = store.add(
                    conversation,
                    board,
                    listed,
                    root,
                    ask,
                    unwanted ? Request.Resolution.UNWANTED : unseen,
                    unwanted ? "This is not allowed here." : "");
            if (granted && !unwanted) {
                record(holder, root, ask, Request.Resolution.GRANTED, null);
            }
            store.findOpen(id)
                    .ifPresent(
                            request -> notifyListeners(request, (listener, asker) -> listener.asked(asker, request)));
        });
    }

    /** Whether "always" can be given there now, and whether one given earlier holds. */
    public boolean takesGrants(Conversation conversation) {
        return conversation.kind().isTrusted()
                && !transports.distrusts(conversation)
                && !isForMember(conversation.id())
                && !turns.mayRunMembersJob(conversation.id());
    }

    public boolean isForMember(ConversationId conversation) {
        return turns.memberBehind(conversation).isPresent();
    }

    private void record(
            Conversation conversation, Session session, Ask ask, Request.Resolution decision, @Nullable Actor actor) {
        if (ask instanceof Ask.Permission permission) {
            Actor prompter = turns.memberBehind(conversation.id())
                    .or(() -> turns.running(conversation.id()).map(Turn::actor))
                    .orElse(null);
            audit.add(conversation, session, permission, decision, actor, prompter);
        }
    }

    public void revokeGrants(ConversationId conversation) {
        grants.revoke(conversation);
    }

    /** The first decision wins, and the others get false. */
    public boolean resolve(Request request, Request.Resolution resolution, String reason, @Nullable Actor actor) {
        return database.transaction(db -> {
            boolean first = store.resolve(request, resolution, reason, actor);
            if (first && actor != null) {
                record(conversations.get(request.conversation()), request.session(), request.ask(), resolution, actor);
            }
            if (first) {
                notifyListeners(
                        request, (listener, conversation) -> listener.resolved(conversation, request, resolution));
            }
            return first;
        });
    }

    /** Answers the request's {@link Request#nextQuestion}. False if that one has been answered since it was read. */
    public boolean answer(Request request, List<String> choice, Actor actor) {
        return database.transaction(db -> {
            if (request.nextQuestion().isEmpty()
                    || !store.findOpen(request.id()).equals(Optional.of(request))) {
                return false;
            }
            store.setAnswers(
                    request,
                    Stream.concat(request.answers().stream(), Stream.of(choice)).toList());
            Request answered = store.findOpen(request.id()).orElseThrow();
            if (answered.nextQuestion().isEmpty()) {
                return resolve(answered, Request.Resolution.ANSWERED, "", actor);
            }
            notifyListeners(answered, (listener, conversation) -> listener.asked(conversation, answered));
            return true;
        });
    }

    /** The requests of a turn that ended by itself were answered elsewhere, which the next poll finds out. */
    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        boolean cutShort = outcome instanceof Outcome.Stopped
                || (outcome instanceof Outcome.Failed failed && failed.failure().kind() != Failure.Kind.TOOL_DENIED);
        if (cutShort && turn.state() == Turn.State.SUBMITTED) {
            cancel(conversation.id());
        }
    }

    /**
     * Cancels the open requests, and takes back the approvals that the agent does not have yet. Returns whether there was
     * any: a subagent in the background can ask while no turn is running.
     */
    public boolean cancel(ConversationId conversation) {
        return database.transaction(db -> {
            List<Request> waiting = cancellable(conversation);
            for (Request request : waiting) {
                if (!resolve(request, Request.Resolution.CANCELLED, "", null)) {
                    withdraw(request.id());
                }
            }
            return !waiting.isEmpty();
        });
    }

    public boolean anyCancellable(ConversationId conversation) {
        return !cancellable(conversation).isEmpty();
    }

    private List<Request> cancellable(ConversationId conversation) {
        return store.unclosed(conversation).stream()
                .filter(request -> request.isOpen() || request.isApproved())
                .toList();
    }

    /** Takes an approval back. The request is then refused, should the agent still hold it. */
    public void withdraw(long id) {
        database.atomically(() -> store.findUnclosed(id)
                .filter(Request::isApproved)
                .ifPresent(request -> {
                    store.cancelApproval(request);
                    report(request, request.attempted() ? Delivery.UNCONFIRMED : Delivery.MISSED);
                }));
    }

    /** Does nothing if the decision was withdrawn since it was read, which was reported then. */
    public void close(Request request, Delivery delivery) {
        database.atomically(() -> {
            if (!store.close(request)) {
                return;
            }
            if (delivery == Delivery.TAKEN
                    && request.resolution() == Request.Resolution.ALWAYS
                    && request.ask() instanceof Ask.Permission permission) {
                grants.add(request, permission);
            }
            report(request, delivery);
        });
    }

    private void report(Request request, Delivery delivery) {
        if (request.resolution() != Request.Resolution.CANCELLED
                && request.resolution() != Request.Resolution.GRANTED
                && request.resolution() != Request.Resolution.UNWANTED) {
            notifyListeners(request, (listener, conversation) -> listener.delivered(conversation, request, delivery));
        }
    }

    private void notifyListeners(Request request, BiConsumer<RequestListener, Conversation> call) {
        Conversation conversation = conversations.get(request.conversation());
        listeners.forEach(listener -> call.accept(listener, conversation));
    }
}
