package ocbridge.common.request;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Ask;
import ocbridge.common.opencode.RequestApi;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.opencode.Usage;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Json;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnListener;
import org.jspecify.annotations.Nullable;

/**
 * The {@code request} table, and what a transport may do with a request. A decision is only stored here, in the caller's
 * transaction; {@link DecisionSender} carries it to OpenCode. The first one wins, and the others get false.
 */
public final class Requests implements TurnListener {
    private static final String PERMISSION = "PERMISSION";

    private final Database database;
    private final Conversations conversations;
    private final Scheduler clock;
    private final Grants grants;
    private final List<RequestListener> listeners = new CopyOnWriteArrayList<>();
    private volatile Runnable onDecision = () -> {};

    public Requests(Database database, Conversations conversations, Scheduler clock) {
        this.database = database;
        this.conversations = conversations;
        this.clock = clock;
        grants = new Grants(database);
    }

    public void listen(RequestListener listener) {
        listeners.add(listener);
    }

    void onDecision(Runnable action) {
        onDecision = action;
    }

    /** Oldest first. */
    public List<Request> open(ConversationId conversation) {
        return select("resolution IS NULL AND conversation_id = ?", conversation.value());
    }

    public List<Request> openOn(String board) {
        return select("resolution IS NULL AND board = ?", board);
    }

    public int countOpen() {
        return database.count("FROM request WHERE closed_at IS NULL AND resolution IS NULL");
    }

    public Optional<Request> findOpen(long id) {
        return select("resolution IS NULL AND id = ?", id).stream().findFirst();
    }

    public boolean allow(Request request) {
        return request.ask() instanceof Ask.Permission && resolve(request, Request.Resolution.ALLOWED, "");
    }

    /** Its patterns are granted once OpenCode has the approval. */
    public boolean always(Request request) {
        return request.ask() instanceof Ask.Permission
                && conversations.get(request.conversation()).kind().takesGrants()
                && resolve(request, Request.Resolution.ALWAYS, "");
    }

    /** With a reason, the agent reads it and goes on. With none, the turn ends. */
    public boolean deny(Request request, String reason) {
        return resolve(request, Request.Resolution.DENIED, reason);
    }

    /** Answers the request's {@link Request#nextQuestion}. */
    public boolean answer(Request request, List<String> choice) {
        return database.transaction(db -> {
            if (request.nextQuestion().isEmpty() || !findOpen(request.id()).equals(Optional.of(request))) {
                return false;
            }
            List<List<String>> answers =
                    Stream.concat(request.answers().stream(), Stream.of(choice)).toList();
            db.update(
                    "UPDATE request SET answers = ?, created_at = ? WHERE id = ?",
                    Json.write(answers),
                    clock.now(),
                    request.id());
            Request answered = findOpen(request.id()).orElseThrow();
            if (answered.nextQuestion().isEmpty()) {
                return resolve(answered, Request.Resolution.ANSWERED, "");
            }
            tell(answered, (listener, conversation) -> listener.asked(conversation, answered));
            return true;
        });
    }

    /** Those of a turn that ended by itself were answered elsewhere, which the next look finds out. */
    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        boolean cutShort = outcome instanceof Outcome.Stopped
                || (outcome instanceof Outcome.Failed failed && failed.failure().kind() != Failure.Kind.TOOL_DENIED);
        if (cutShort && turn.state() == Turn.State.SUBMITTED) {
            cancel(conversation.id());
        }
    }

    /**
     * Closes the open requests, and takes back the approvals that OpenCode does not have yet. Returns whether there was
     * any: a subagent in the background can ask while no turn is running.
     */
    public boolean cancel(ConversationId conversation) {
        return database.transaction(db -> {
            List<Request> waiting = select("conversation_id = ?", conversation.value()).stream()
                    .filter(request -> request.isOpen() || request.isApproved())
                    .toList();
            for (Request request : waiting) {
                if (!resolve(request, Request.Resolution.CANCELLED, "")) {
                    withdraw(request.id());
                }
            }
            return !waiting.isEmpty();
        });
    }

    /** Takes an approval back. The request is then refused, should OpenCode still hold it. */
    void withdraw(long id) {
        database.atomically(() -> select("id = ?", id).stream()
                .filter(Request::isApproved)
                .forEach(request -> {
                    database.update("UPDATE request SET resolution = ? WHERE id = ?", Request.Resolution.CANCELLED, id);
                    report(request, request.attempted() ? Delivery.UNCONFIRMED : Delivery.MISSED);
                    database.afterCommit(onDecision);
                }));
    }

    boolean resolve(Request request, Request.Resolution resolution, String reason) {
        return database.transaction(db -> {
            if (db.update(
                            "UPDATE request SET resolution = ?, reason = ? WHERE id = ? AND resolution IS NULL",
                            resolution,
                            reason,
                            request.id())
                    == 0) {
                return false;
            }
            tell(request, (listener, conversation) -> listener.resolved(conversation, request, resolution));
            db.afterCommit(onDecision);
            return true;
        });
    }

    /** Those whose decision OpenCode does not have yet, made or not. */
    List<Request> unclosed() {
        return select("TRUE");
    }

    boolean isKnown(String remoteId) {
        return database.count("FROM request WHERE remote_id = ?", remoteId) > 0;
    }

    /** @param unwanted whether to refuse it unseen */
    void add(ConversationId conversation, RequestApi.Listed listed, Session root, Ask ask, boolean unwanted) {
        RequestApi.CallId call = listed.call();
        database.atomically(() -> {
            boolean granted =
                    ask instanceof Ask.Permission permission && grants.cover(conversation, root.id(), permission);
            Request.Resolution unseen = granted ? Request.Resolution.GRANTED : null;
            Request.Resolution resolution = unwanted ? Request.Resolution.UNWANTED : unseen;
            Conversation holder = conversations.get(conversation);
            String board = listeners.stream()
                    .flatMap(listener -> listener.board(holder).stream())
                    .findFirst()
                    .orElse(null);
            long id = database.insert(
                    """
                    INSERT INTO request (conversation_id, board, number, remote_id, session_id, root_session_id, directory,
                                         call_message_id, call_id, kind, ask, answers, reason, resolution, created_at)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '[]', ?, ?, ?)""",
                    conversation.value(),
                    board,
                    resolution == null ? nextNumber(conversation, board) : 0,
                    listed.id(),
                    listed.session().value(),
                    root.id().value(),
                    root.directory(),
                    call == null ? null : call.message(),
                    call == null ? null : call.id(),
                    ask instanceof Ask.Permission ? PERMISSION : "QUESTIONS",
                    Json.write(ask),
                    unwanted ? "This is not allowed here." : "",
                    resolution,
                    clock.now());
            findOpen(id).ifPresent(request -> tell(request, (listener, asker) -> listener.asked(asker, request)));
        });
    }

    private int nextNumber(ConversationId conversation, @Nullable String board) {
        int number = 1
                + database.list(row -> row.integer("latest"), """
        SELECT COALESCE(MAX(number), 0) AS latest FROM (SELECT number FROM request WHERE conversation_id = ?
            UNION ALL SELECT last_number FROM request_counter WHERE board = ?) AS used""", conversation.value(), board)
                        .get(0);
        if (board != null
                && database.update("UPDATE request_counter SET last_number = ? WHERE board = ?", number, board) == 0) {
            database.update("INSERT INTO request_counter (board, last_number) VALUES (?, ?)", board, number);
        }
        return number;
    }

    /** False if the decision was withdrawn since it was read. */
    boolean setAttempted(Request request, boolean attempted) {
        return database.update(
                        "UPDATE request SET attempted = ? WHERE id = ? AND resolution = ?",
                        attempted,
                        request.id(),
                        request.resolution())
                > 0;
    }

    /** Does nothing if the decision was withdrawn since it was read, which was reported then. */
    void close(Request request, Delivery delivery) {
        database.atomically(() -> {
            int closed = database.update(
                    "UPDATE request SET ask = NULL, answers = NULL, reason = NULL, closed_at = ?"
                            + " WHERE id = ? AND resolution = ? AND closed_at IS NULL",
                    clock.now(),
                    request.id(),
                    request.resolution());
            if (closed == 0) {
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
            tell(request, (listener, conversation) -> listener.delivered(conversation, request, delivery));
        }
    }

    private void tell(Request request, BiConsumer<RequestListener, Conversation> news) {
        Conversation conversation = conversations.get(request.conversation());
        listeners.forEach(listener -> news.accept(listener, conversation));
    }

    private List<Request> select(String condition, Object... arguments) {
        return database.list(
                Requests::read,
                "SELECT * FROM request WHERE closed_at IS NULL AND " + condition + " ORDER BY id",
                arguments);
    }

    private static Request read(Row row) {
        return new Request(
                row.number("id"),
                new ConversationId(row.number("conversation_id")),
                row.integer("number"),
                row.text("remote_id"),
                requireNonNull(Conversations.readSession(row)),
                new SessionId(row.text("root_session_id")),
                row.optionalText("call_id")
                        .map(id -> new RequestApi.CallId(row.text("call_message_id"), id))
                        .orElse(null),
                row.text("kind").equals(PERMISSION)
                        ? Json.read(row.text("ask"), Ask.Permission.class)
                        : Json.read(row.text("ask"), Ask.Questions.class),
                Json.read(row.text("answers")).valueStream().map(Json::strings).toList(),
                row.optionalText("resolution").map(Request.Resolution::valueOf).orElse(null),
                row.text("reason"),
                row.flag("attempted"),
                row.instant("created_at"));
    }
}
