package ocbridge.common.request;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

/** The {@code request} and {@code request_counter} tables. */
public final class RequestStore {
    public static final Retention RETENTION = Retention.ofHistory("request", "closed_at", "TRUE");

    /** Run on a backup's copy, so that a restore resumes no work. */
    public static final List<String> END_ALL_WORK = List.of("""
            UPDATE request SET resolution = COALESCE(resolution, 'CANCELLED'), ask = NULL, answers = NULL,
                reason = NULL, closed_at = CURRENT_TIMESTAMP WHERE closed_at IS NULL""");

    private static final String PERMISSION = "PERMISSION";

    /**
     * @param resolution a {@link Request.Resolution}'s name, or one that only an earlier release used
     * @param actor null if nobody decided, or the first release stored it
     */
    public record Decision(
            int number,
            boolean isPermission,
            String resolution,
            @Nullable Actor actor,
            Instant askedAt) {}

    private final Database database;
    private final InstantSource clock;

    public RequestStore(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    public List<Request> unclosed(ConversationId conversation) {
        return select("conversation_id = ?", conversation.value());
    }

    Optional<Request> findUnclosed(long id) {
        return select("id = ?", id).stream().findFirst();
    }

    public Set<ConversationId> conversationsWithOpenRequests() {
        return Set.copyOf(database.list(
                row -> new ConversationId(row.number("conversation_id")),
                "SELECT conversation_id FROM request WHERE closed_at IS NULL AND resolution IS NULL"));
    }

    /** Newest first. */
    public List<Decision> latestDecisions(ConversationId conversation, int count) {
        return database.list(
                row -> new Decision(
                        row.integer("number"),
                        row.text("kind").equals(PERMISSION),
                        row.text("resolution"),
                        Actor.read(row).orElse(null),
                        row.instant("created_at")),
                "SELECT * FROM request WHERE conversation_id = ? AND resolution IS NOT NULL AND number > 0 ORDER BY id DESC LIMIT ?",
                conversation.value(),
                count);
    }

    /** @param resolution null for a request that people are to see, which alone gets a number */
    long add(
            ConversationId conversation,
            @Nullable String board,
            AgentRequests.Listed listed,
            Session root,
            Ask ask,
            Request.@Nullable Resolution resolution,
            String reason) {
        AgentRequests.CallId call = listed.call();
        return database.insert(
                """
                INSERT INTO request (conversation_id, board, number, remote_id, session_id, root_session_id, directory,
                                     backend, call_message_id, call_id, kind, ask, answers, reason, resolution, created_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '[]', ?, ?, ?)""",
                conversation.value(),
                board,
                resolution == null ? nextNumber(conversation, board) : 0,
                listed.id(),
                listed.session().value(),
                root.id().value(),
                root.directory(),
                root.backend().value(),
                call == null ? null : call.message(),
                call == null ? null : call.id(),
                ask instanceof Ask.Permission ? PERMISSION : "QUESTIONS",
                Json.write(ask),
                reason,
                resolution,
                clock.instant());
    }

    /** The timeout starts again, for the next question. */
    void setAnswers(Request request, List<List<String>> answers) {
        database.update(
                "UPDATE request SET answers = ?, created_at = ? WHERE id = ?",
                Json.write(answers),
                clock.instant(),
                request.id());
    }

    /** False if it was no longer open. */
    boolean resolve(Request request, Request.Resolution resolution, String reason, @Nullable Actor actor) {
        return 0
                < database.update(
                        "UPDATE request SET resolution = ?, reason = ?, actor_kind = ?, actor_name = ? WHERE id = ? AND resolution IS NULL",
                        resolution,
                        reason,
                        actor == null ? null : actor.kind(),
                        actor == null ? null : actor.name(),
                        request.id());
    }

    /** The approver stays on record, since the call may have run. */
    void cancelApproval(Request request) {
        database.update("UPDATE request SET resolution = ? WHERE id = ?", Request.Resolution.CANCELLED, request.id());
    }

    /** False if it was closed, or its decision withdrawn, since it was read. */
    boolean close(Request request) {
        return 0
                < database.update(
                        "UPDATE request SET ask = NULL, answers = NULL, reason = NULL, closed_at = ? WHERE id = ? AND resolution = ? AND closed_at IS NULL",
                        clock.instant(),
                        request.id(),
                        request.resolution());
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

    /** Those whose decision the agent does not have yet, made or not. */
    public List<Request> unclosed() {
        return select("TRUE");
    }

    public boolean isKnown(String remoteId) {
        return database.count("FROM request WHERE remote_id = ?", remoteId) > 0;
    }

    /** False if the decision was withdrawn since it was read. */
    public boolean setAttempted(Request request, boolean attempted) {
        return database.update(
                        "UPDATE request SET attempted = ? WHERE id = ? AND resolution = ?",
                        attempted,
                        request.id(),
                        request.resolution())
                > 0;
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

    private List<Request> select(String condition, Object... arguments) {
        return database.list(
                RequestStore::read,
                "SELECT * FROM request WHERE closed_at IS NULL AND " + condition + " ORDER BY id",
                arguments);
    }

    private static Request read(Row row) {
        return new Request(
                row.number("id"),
                new ConversationId(row.number("conversation_id")),
                row.integer("number"),
                row.text("remote_id"),
                requireNonNull(ConversationStore.readSession(row)),
                new SessionId(row.text("root_session_id")),
                row.optionalText("call_id")
                        .map(id -> new AgentRequests.CallId(row.text("call_message_id"), id))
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
