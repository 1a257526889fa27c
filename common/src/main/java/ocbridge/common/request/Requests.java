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
 * transaction; {@link RequestDesk} carries it to OpenCode. The first one wins, and the others get false.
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

    public boolean always(Request request) {
        return database.transaction(db -> {
            if (!conversations.get(request.conversation()).kind().takesGrants()) {
                return false;
            }
            if (request.ask() instanceof Ask.Permission permission && resolve(request, Request.Resolution.ALWAYS, "")) {
                grants.add(request, permission);
                return true;
            }
            return false;
        });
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

    /** Whether there was any. A subagent in the background can ask while no turn is running. */
    public boolean cancel(ConversationId conversation) {
        List<Request> open = open(conversation);
        open.forEach(request -> resolve(request, Request.Resolution.CANCELLED, ""));
        return !open.isEmpty();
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
    void add(ConversationId conversation, String remoteId, Session session, SessionId root, Ask ask, boolean unwanted) {
        database.atomically(() -> {
            boolean granted = ask instanceof Ask.Permission permission && grants.cover(conversation, root, permission);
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
                                         kind, ask, answers, reason, resolution, created_at)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '[]', ?, ?, ?)""",
                    conversation.value(),
                    board,
                    resolution == null ? nextNumber(conversation, board) : 0,
                    remoteId,
                    session.id().value(),
                    root.value(),
                    session.directory(),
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

    /** True the first time. After that, a request that is gone may have gone by our own earlier try. */
    boolean markAttempted(Request request) {
        return database.update("UPDATE request SET attempted = TRUE WHERE id = ? AND NOT attempted", request.id()) > 0;
    }

    /** @param tooLate whether somebody else's decision reached OpenCode first */
    void close(Request request, boolean tooLate) {
        database.atomically(() -> {
            database.update(
                    "UPDATE request SET ask = NULL, answers = NULL, reason = NULL, closed_at = ? WHERE id = ?",
                    clock.now(),
                    request.id());
            if (tooLate) {
                tell(
                        request,
                        (listener, conversation) ->
                                listener.resolved(conversation, request, Request.Resolution.ELSEWHERE));
            }
        });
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
                row.text("kind").equals(PERMISSION)
                        ? Json.read(row.text("ask"), Ask.Permission.class)
                        : Json.read(row.text("ask"), Ask.Questions.class),
                Json.read(row.text("answers")).valueStream().map(Json::strings).toList(),
                row.optionalText("resolution").map(Request.Resolution::valueOf).orElse(null),
                row.text("reason"),
                row.instant("created_at"));
    }
}
