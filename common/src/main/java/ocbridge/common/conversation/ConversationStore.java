package ocbridge.common.conversation;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Usage;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** The {@code conversation} table. */
public final class ConversationStore {
    /** The ids of the conversations that wait for a background job, as a subquery. */
    public static final String AWAITING_IDS = "SELECT id FROM conversation WHERE awaited_until IS NOT NULL";

    /** For a backup's copy: the jobs will have ended by the time of a restore. */
    public static final List<String> END_ALL_WORK =
            List.of("UPDATE conversation SET awaited_jobs = 0, awaited_until = NULL, read_up_to = NULL");

    private static final int MAX_LABEL = 200;

    private final Database database;
    private final InstantSource clock;

    public ConversationStore(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    public Optional<Conversation> find(ConversationId id) {
        return database.find(ConversationStore::read, "SELECT * FROM conversation WHERE id = ?", id.value());
    }

    public Conversation get(ConversationId id) {
        return find(id).orElseThrow(() -> new BridgeException(Failure.Kind.SESSION_GONE));
    }

    public Optional<Conversation> find(Conversation.Kind kind, String address) {
        return database.find(
                ConversationStore::read, "SELECT * FROM conversation WHERE kind = ? AND address = ?", kind, address);
    }

    public Optional<Conversation> holding(SessionId session) {
        return database.find(
                ConversationStore::read, "SELECT * FROM conversation WHERE session_id = ?", session.value());
    }

    public List<Conversation> all(Conversation.Kind kind) {
        return database.list(ConversationStore::read, "SELECT * FROM conversation WHERE kind = ?", kind);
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
                        clock.instant(),
                        clock.instant())))));
    }

    public void relabel(ConversationId id, String label) {
        String line = Texts.oneLine(label, MAX_LABEL);
        database.update("UPDATE conversation SET label = ? WHERE id = ? AND label <> ?", line, id.value(), line);
    }

    /** For a room that was upgraded. */
    public void move(ConversationId id, String address) {
        database.update("UPDATE conversation SET address = ? WHERE id = ?", address, id.value());
    }

    /** Null forgets the session, which stays in the agent. */
    public void bind(ConversationId id, @Nullable Session session) {
        String backend = session == null ? null : session.backend().value();
        database.update(
                """
                UPDATE conversation
                SET session_id = ?, directory = ?, backend = COALESCE(?, backend),
                    chosen_backend = COALESCE(?, chosen_backend), turns = 0, cost = 0,
                    read_up_to = NULL, awaited_jobs = 0, awaited_until = NULL, followed = FALSE
                WHERE id = ?""",
                session == null ? null : session.id().value(),
                session == null ? null : session.directory(),
                backend,
                backend,
                id.value());
    }

    public void choose(ConversationId id, Choices choices) {
        database.update(
                "UPDATE conversation SET model = ?, agent = ?, project = ?, chosen_backend = ? WHERE id = ?",
                Objects.toString(choices.model(), null),
                choices.agent(),
                choices.project(),
                Objects.toString(choices.backend(), null),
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

    /** Forgets the session too, since that works in the old folder. */
    public void moveTo(ConversationId id, @Nullable String worktree) {
        database.atomically(() -> {
            bind(id, null);
            database.update("UPDATE conversation SET worktree = ? WHERE id = ?", worktree, id.value());
        });
    }

    /** Like {@link #moveTo} the shared checkout, but an away run keeps its counts. */
    public void leaveWorktree(ConversationId id) {
        database.atomically(() -> {
            if (get(id).kind().isChat()) {
                bind(id, null);
            }
            database.update("UPDATE conversation SET worktree = NULL, session_id = NULL WHERE id = ?", id.value());
        });
    }

    public List<Conversation> workingIn(String worktree) {
        return database.list(ConversationStore::read, "SELECT * FROM conversation WHERE worktree = ?", worktree);
    }

    /** Frees its session for another conversation, and keeps its counts. */
    public void release(ConversationId id) {
        database.update(
                "UPDATE conversation SET session_id = NULL, awaited_jobs = 0, awaited_until = NULL WHERE id = ?",
                id.value());
    }

    /** Binds a session that has already cost something. */
    public void resume(ConversationId id, Session session, double cost) {
        database.atomically(() -> {
            bind(id, session);
            database.update("UPDATE conversation SET cost = ? WHERE id = ?", cost, id.value());
        });
    }

    public void touch(ConversationId id) {
        database.update("UPDATE conversation SET last_used_at = ? WHERE id = ?", clock.instant(), id.value());
    }

    /** Counts a turn for whichever conversation still holds its session. */
    public void count(SessionId session, Usage usage) {
        database.update(
                "UPDATE conversation SET turns = turns + 1, cost = cost + ?, used_model = COALESCE(?, used_model), last_used_at = ? WHERE session_id = ?",
                usage.cost(),
                Objects.toString(usage.model(), null),
                clock.instant(),
                session.value());
    }

    /** With its turns, jobs and requests. False while it waits for a background job. */
    public boolean deleteUnlessAwaiting(ConversationId id) {
        return 0
                < database.update(
                        "DELETE FROM conversation WHERE id = ? AND (awaited_until IS NULL OR awaited_until < ?)",
                        id.value(),
                        clock.instant());
    }

    /** @param hasNoTurn a condition on {@code r.id}. A turtle that has a turn stays, or a looping one could push out other tokens' jobs */
    public static Retention turtleRetention(String hasNoTurn) {
        return new Retention(
                "conversation",
                "last_used_at",
                "r.kind = 'TURTLE' AND r.awaited_until IS NULL AND " + hasNoTurn,
                Duration.ofDays(90),
                10_000);
    }

    static Conversation read(Row row) {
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
                        row.optionalText("project").orElse(null),
                        row.optionalText("chosen_backend").map(BackendName::new).orElse(null)),
                row.integer("turns"),
                row.decimal("cost"),
                row.optionalText("used_model").orElse(null),
                row.instant("last_used_at"),
                row.optionalText("worktree").orElse(null));
    }

    public static @Nullable Session readSession(Row row) {
        return row.optionalText("session_id")
                .map(id -> new Session(new SessionId(id), row.text("directory"), new BackendName(row.text("backend"))))
                .orElse(null);
    }
}
