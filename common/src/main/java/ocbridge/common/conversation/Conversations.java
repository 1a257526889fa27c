package ocbridge.common.conversation;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.ModelRef;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.opencode.Usage;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** The {@code conversation} table. */
public final class Conversations {
    private static final int MAX_LABEL = 200;

    private final Database database;
    private final Scheduler clock;

    public Conversations(Database database, Scheduler clock) {
        this.database = database;
        this.clock = clock;
    }

    public Optional<Conversation> find(ConversationId id) {
        return database.find(Conversations::read, "SELECT * FROM conversation WHERE id = ?", id.value());
    }

    public Conversation get(ConversationId id) {
        return find(id).orElseThrow(() -> new BridgeException(Failure.Kind.SESSION_GONE));
    }

    public Optional<Conversation> find(Conversation.Kind kind, String address) {
        return database.find(
                Conversations::read, "SELECT * FROM conversation WHERE kind = ? AND address = ?", kind, address);
    }

    public Optional<Conversation> holding(SessionId session) {
        return database.find(Conversations::read, "SELECT * FROM conversation WHERE session_id = ?", session.value());
    }

    public List<Conversation> all(Conversation.Kind kind) {
        return database.list(Conversations::read, "SELECT * FROM conversation WHERE kind = ?", kind);
    }

    /** Those with an unfinished turn. The left join makes H2 start from the turns, which are few. */
    public List<Conversation> busy(Conversation.Kind kind) {
        return database.list(
                Conversations::read,
                "SELECT DISTINCT c.* FROM turn t LEFT JOIN conversation c ON c.id = t.conversation_id WHERE t.ended_at IS NULL AND c.kind = ?",
                kind);
    }

    /** Whether any whose address lies between those two has an unfinished turn. */
    public boolean anyBusy(Conversation.Kind kind, String from, String to) {
        return 0
                < database.count(
                        "FROM conversation c WHERE kind = ? AND address BETWEEN ? AND ? AND EXISTS (SELECT 1 FROM turn WHERE conversation_id = c.id AND ended_at IS NULL)",
                        kind,
                        from,
                        to);
    }

    /** Finds the conversation at that address, or makes it. */
    public Conversation open(Conversation.Kind kind, String address, String owner) {
        return database.transaction(db -> find(kind, address)
                .orElseGet(() -> get(new ConversationId(db.insert(
                        "INSERT INTO conversation (kind, address, owner, label, created_at, last_used_at)"
                                + " VALUES (?, ?, ?, '', ?, ?)",
                        kind,
                        address,
                        owner,
                        clock.now(),
                        clock.now())))));
    }

    public void relabel(ConversationId id, String label) {
        String line = Texts.oneLine(label, MAX_LABEL);
        database.update("UPDATE conversation SET label = ? WHERE id = ? AND label <> ?", line, id.value(), line);
    }

    /** For a room that was upgraded. */
    public void move(ConversationId id, String address) {
        database.update("UPDATE conversation SET address = ? WHERE id = ?", address, id.value());
    }

    /** Null forgets the session, which stays in OpenCode. */
    public void bind(ConversationId id, @Nullable Session session) {
        database.update(
                """
                UPDATE conversation
                SET session_id = ?, directory = ?, turns = 0, cost = 0,
                    read_up_to = NULL, awaited_jobs = 0, awaited_until = NULL
                WHERE id = ?""",
                session == null ? null : session.id().value(),
                session == null ? null : session.directory(),
                id.value());
    }

    public void choose(ConversationId id, Choices choices) {
        database.update(
                "UPDATE conversation SET model = ?, agent = ?, project = ? WHERE id = ?",
                Objects.toString(choices.model(), null),
                choices.agent(),
                choices.project(),
                id.value());
    }

    public void chooseModel(ConversationId id, ModelRef model) {
        database.update("UPDATE conversation SET model = ? WHERE id = ?", model.toString(), id.value());
    }

    public void chooseAgent(ConversationId id, String agent) {
        database.update("UPDATE conversation SET agent = ? WHERE id = ?", agent, id.value());
    }

    /** Null is the default project. */
    public void chooseProject(ConversationId id, @Nullable String project) {
        database.update("UPDATE conversation SET project = ? WHERE id = ?", project, id.value());
    }

    /** Binds a session that has already cost something. */
    public void resume(ConversationId id, Session session, double cost) {
        database.atomically(() -> {
            bind(id, session);
            database.update("UPDATE conversation SET cost = ? WHERE id = ?", cost, id.value());
        });
    }

    public void touch(ConversationId id) {
        database.update("UPDATE conversation SET last_used_at = ? WHERE id = ?", clock.now(), id.value());
    }

    /** Counts a turn for whichever conversation still holds its session. */
    public void count(SessionId session, Usage usage) {
        database.update(
                "UPDATE conversation SET turns = turns + 1, cost = cost + ?, used_model = COALESCE(?, used_model), last_used_at = ? WHERE session_id = ?",
                usage.cost(),
                Objects.toString(usage.model(), null),
                clock.now(),
                session.value());
    }

    /** With its turns, jobs and requests. False if any of them, or a background job, is unfinished. */
    public boolean deleteIfIdle(ConversationId id) {
        return 0 < database.update("""
                DELETE FROM conversation c WHERE id = ? AND (awaited_until IS NULL OR awaited_until < ?)
                  AND NOT EXISTS (SELECT 1 FROM turn WHERE conversation_id = c.id AND ended_at IS NULL)
                  AND NOT EXISTS (SELECT 1 FROM request WHERE conversation_id = c.id AND closed_at IS NULL)""", id.value(), clock.now());
    }

    public static Conversation read(Row row) {
        return new Conversation(
                new ConversationId(row.number("id")),
                Conversation.Kind.valueOf(row.text("kind")),
                row.text("address"),
                row.text("owner"),
                row.text("label"),
                readSession(row),
                new Choices(
                        row.optionalText("model").flatMap(ModelRef::parse).orElse(null),
                        row.optionalText("agent").orElse(null),
                        row.optionalText("project").orElse(null)),
                row.integer("turns"),
                row.decimal("cost"),
                row.instant("last_used_at"));
    }

    public static @Nullable Session readSession(Row row) {
        return row.optionalText("session_id")
                .map(id -> new Session(new SessionId(id), row.text("directory")))
                .orElse(null);
    }
}
