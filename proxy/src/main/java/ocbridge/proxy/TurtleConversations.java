package ocbridge.proxy;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.Secret;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.WhenBusy;
import ocbridge.common.turtle.TurtleControl;
import org.jspecify.annotations.Nullable;

/** Turtles' conversations. A turtle is known by its token; its {@code turtleId} is only a label. */
final class TurtleConversations {
    private static final Duration UNTIL_A_TURN_ENDS = Duration.ofSeconds(5);

    private final Database database;
    private final Conversations conversations;
    private final Prompting prompting;
    private final TurnQueries turns;
    private final TurtleTools tools;
    private final Jobs jobs;
    private final @Nullable TurtleControl control;
    private final RateLimit prompts;
    private final RateLimit sessions;
    private final Scheduler calls;
    private final Map<String, Integer> opening = new ConcurrentHashMap<>();

    /** @param calls makes the sessions, so that a slow OpenCode holds none of the server's threads */
    TurtleConversations(
            Database database,
            Conversations conversations,
            Prompting prompting,
            TurnQueries turns,
            TurtleTools tools,
            Jobs jobs,
            @Nullable TurtleControl control,
            Scheduler calls) {
        this.control = control;
        this.calls = calls;
        this.database = database;
        this.conversations = conversations;
        this.prompting = prompting;
        this.turns = turns;
        this.tools = tools;
        this.jobs = jobs;
        prompts = new RateLimit(calls, "prompts");
        sessions = new RateLimit(calls, "sessions");
    }

    CompletableFuture<SessionId> openSession(Caller caller, String title) {
        sessions.count(caller);
        return withNewSession(caller, title, session -> {
            adopt(caller, title, session);
            return session.id();
        });
    }

    /** An answer costs a model call, as a prompt does. */
    void countAnswer(Caller caller) {
        prompts.count(caller);
    }

    CompletableFuture<Job> ask(Caller caller, AskRequest request) {
        Optional<Job> repeated = jobs.repeatedBy(caller, request);
        if (repeated.isPresent()) {
            return CompletableFuture.completedFuture(repeated.get());
        }
        requireTurnCapacity(caller);
        SessionId named = request.session();
        if (named != null) {
            // Check this before the rate limit, so that a turtle told to start a new session can do so at once.
            ownedConversation(caller, named);
            prompts.count(caller);
            return CompletableFuture.completedFuture(accept(caller, request, () -> ownedConversation(caller, named)));
        }
        prompting.requireBudget(caller.actor());
        prompts.count(caller);
        String name = request.turtleId() == null ? "Turtle" : "Turtle " + request.turtleId();
        return withNewSession(caller, name, made -> accept(caller, request, () -> adopt(caller, name, made)));
    }

    /** Checks again, since other calls came in while the session was being made. */
    private Job accept(Caller caller, AskRequest request, Supplier<Conversation> find) {
        return database.transaction(db -> jobs.repeatedBy(caller, request).orElseGet(() -> {
            requireTurnCapacity(caller);
            Conversation conversation = find.get();
            Turn turn = prompting
                    .prompt(
                            caller.actor(),
                            conversation,
                            Secret.generate("job_").value(),
                            request.prompt(),
                            List.of(),
                            WhenBusy.REJECT)
                    .orElseThrow()
                    .turn();
            Optional.ofNullable(request.turtleKey())
                    .ifPresent(key -> SyncRoute.require(control).holding().takeFor(turn, caller.owner(), key));
            return jobs.add(caller, turn, requireNonNull(conversation.session()).id(), request);
        }));
    }

    private void requireTurnCapacity(Caller caller) {
        if (turns.countUnfinishedOf(caller.owner()) >= caller.turnsAtOnce()) {
            throw tooMany(caller);
        }
    }

    private static ApiError tooMany(Caller caller) {
        return ApiError.rateLimited(
                "This token may run %d turns at once.".formatted(caller.turnsAtOnce()), UNTIL_A_TURN_ENDS);
    }

    private <T> CompletableFuture<T> withNewSession(Caller caller, String title, Function<Session, T> use) {
        opening.compute(caller.owner(), (owner, count) -> {
            if (count != null && count >= caller.turnsAtOnce()) {
                throw tooMany(caller);
            }
            return count == null ? 1 : count + 1;
        });
        CompletableFuture<Session> session = new CompletableFuture<>();
        // Whichever completes it first wins, so a session that is made too late gets no prompt.
        calls.deadline(
                Transport.CALLER_TIMEOUT,
                () -> session.completeExceptionally(new BridgeException(Failure.Kind.UPSTREAM_SILENT, "timeout")));
        return session.completeAsync(
                        () -> conversations.createSession(tools.workspace(), title, tools.policies()), calls::execute)
                .thenApply(use)
                .whenComplete((result, failure) ->
                        opening.computeIfPresent(caller.owner(), (owner, count) -> count == 1 ? null : count - 1));
    }

    private Conversation adopt(Caller caller, String title, Session session) {
        return conversations.create(
                Conversation.Kind.TURTLE,
                UUID.randomUUID().toString(),
                caller.owner(),
                title,
                new Choices(null, null, tools.workspace(), null),
                session);
    }

    /** Someone else's session looks exactly like one that is gone. */
    private Conversation ownedConversation(Caller caller, SessionId session) {
        return conversations
                .holding(session)
                .filter(found -> found.kind() == Conversation.Kind.TURTLE
                        && found.owner().equals(caller.owner()))
                .orElseThrow(() -> ApiError.of(Failure.Kind.SESSION_GONE));
    }
}
