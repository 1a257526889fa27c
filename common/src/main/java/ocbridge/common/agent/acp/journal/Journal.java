package ocbridge.common.agent.acp.journal;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.ContextUse;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.Usage;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.storage.Row;
import org.jspecify.annotations.Nullable;

/** One backend's sessions and turns. A turn is stored as cut off from the start, so a kill needs no recovery. */
public final class Journal {
    /** A restored copy does not know how the agent's own history ends. */
    public static final List<String> END_ALL_WORK =
            List.of("UPDATE acp_session SET unanswered = TRUE WHERE agent_id IS NOT NULL");

    private static final List<Retention> RETENTION = List.of(
            new Retention("acp_turn", "started_at", "TRUE", Duration.ofDays(30), 10_000),
            new Retention("acp_session", "used_at", "TRUE", Duration.ofDays(365), 10_000));
    private static final int MAX_LISTED = 50;

    /**
     * @param agentId null until the first prompt
     * @param hasContext whether the agent has said anything in it
     * @param unanswered whether the agent's history may end with a prompt that it never answered
     * @param reportedCost the agent's running total when it last gave one
     */
    public record StoredSession(
            @Nullable String agentId,
            boolean hasContext,
            boolean unanswered,
            double cost,
            double reportedCost,
            List<Activity.Step> plan,
            ContextUse.Tokens context) {}

    /** @param entries the prompt first, and texts as the model wrote them */
    public record StoredTurn(MessageId message, Reply.Verdict verdict, Usage usage, List<Transcript.Entry> entries) {}

    /**
     * What a turn has come to.
     *
     * @param verdict null while it runs
     * @param changed the entries to store, by their place in the turn
     * @param plan null if the turn has given none
     * @param leavesUnanswered whether an earlier prompt is still to be withdrawn, however this turn ends
     */
    public record Progress(
            Reply.@Nullable Verdict verdict,
            Usage usage,
            double reportedCost,
            Map<Integer, Transcript.Entry> changed,
            @Nullable List<Activity.Step> plan,
            boolean leavesUnanswered,
            ContextUse.Tokens context) {}

    private final BackendName backend;
    private final Database database;
    private final Scheduler scheduler;

    public Journal(BackendName backend, Database database, Scheduler scheduler) {
        this.backend = backend;
        this.database = database;
        this.scheduler = scheduler;
    }

    /** Covers every backend's rows, also those of one that is no longer set up. */
    public void enforceRetention() {
        RETENTION.forEach(retention -> retention.enforce(database, scheduler));
    }

    public Session create(String title, String directory, boolean toolless) {
        SessionId id = new SessionId("ses_acp" + UUID.randomUUID().toString().replace("-", ""));
        database.update(
                "INSERT INTO acp_session (session_id, backend, directory, title, toolless, used_at) VALUES (?, ?, ?, ?, ?, ?)",
                id.value(),
                backend.value(),
                directory,
                title,
                toolless,
                scheduler.now());
        return new Session(id, directory, backend);
    }

    /** @throws BridgeException {@code SESSION_GONE} */
    public StoredSession session(SessionId id) {
        return database.find(
                        row -> new StoredSession(
                                row.optionalText("agent_id").orElse(null),
                                row.flag("has_context"),
                                row.flag("unanswered"),
                                row.decimal("cost"),
                                row.decimal("reported_cost"),
                                EntryJson.readPlan(row.text("plan")),
                                new ContextUse.Tokens(row.number("context_used"), row.number("context_size"))),
                        "SELECT * FROM acp_session WHERE session_id = ? AND backend = ?",
                        id.value(),
                        backend.value())
                .orElseThrow(() -> new BridgeException(Failure.Kind.SESSION_GONE));
    }

    public void rename(SessionId id, String title) {
        database.update("UPDATE acp_session SET title = ? WHERE session_id = ?", title, id.value());
    }

    /** Those that have had a prompt, newest first. */
    public List<SessionListing.Listed> sessions(String directory) {
        return database.list(
                row -> new SessionListing.Listed(
                        new Session(new SessionId(row.text("session_id")), directory, backend),
                        row.text("title"),
                        row.instant("used_at"),
                        row.decimal("cost"),
                        row.flag("toolless"),
                        null),
                """
                SELECT * FROM acp_session WHERE backend = ? AND directory = ? AND agent_id IS NOT NULL
                ORDER BY used_at DESC LIMIT ?""",
                backend.value(),
                directory,
                MAX_LISTED);
    }

    /** Notes a prompt that is about to be sent, and returns the turn's row once that would survive a power cut. */
    public long begin(SessionId session, String agentId, Transcript.Prompt prompt) {
        long turn = database.transaction(db -> {
            // Commands are found by time, so it must advance even if the clock does not.
            Instant at = Collections.max(List.of(
                    scheduler.now().truncatedTo(ChronoUnit.MILLIS),
                    latestStart(session).plusMillis(1)));
            db.update("""
                    UPDATE acp_session SET agent_id = ?, unanswered = TRUE, used_at = ?,
                        conversation_id = (SELECT id FROM conversation WHERE session_id = ?)
                    WHERE session_id = ?""", agentId, at, session.value(), session.value());
            long id = db.insert(
                    "INSERT INTO acp_turn (session_id, message_id, started_at) VALUES (?, ?, ?)",
                    session.value(),
                    prompt.id(),
                    at);
            put(id, 0, prompt);
            return id;
        });
        database.flush();
        return turn;
    }

    /** Safe to repeat. Does nothing if the turn has been deleted. */
    public void save(SessionId session, long turn, Progress progress) {
        database.atomically(() -> database.find(
                        row -> row.decimal("cost"), "SELECT cost FROM acp_turn WHERE id = ?", turn)
                .ifPresent(earlierCost -> {
                    saveTurn(turn, progress);
                    saveSession(session, progress, progress.usage().cost() - earlierCost);
                }));
    }

    private void saveTurn(long turn, Progress progress) {
        Usage usage = progress.usage();
        Reply.Verdict verdict = requireNonNullElse(progress.verdict(), new Reply.Failed(Failure.Kind.CUT_OFF, ""));
        database.update(
                "UPDATE acp_turn SET ending = ?, detail = ?, tokens = ?, cost = ?, model = ? WHERE id = ?",
                verdict instanceof Reply.Failed failed
                        ? failed.failure().kind().name()
                        : ((Reply.Stage) verdict).name(),
                verdict instanceof Reply.Failed failed ? failed.failure().detail() : "",
                usage.tokens(),
                usage.cost(),
                Objects.toString(usage.model(), null),
                turn);
        progress.changed().forEach((place, entry) -> put(turn, place, entry));
    }

    private void saveSession(SessionId session, Progress progress, double addedCost) {
        List<Activity.Step> plan = progress.plan();
        boolean answered = progress.verdict() == Reply.Stage.ANSWERED
                || new Reply.Failed(Failure.Kind.CUT_SHORT, "").equals(progress.verdict());
        database.update(
                """
                UPDATE acp_session SET cost = cost + ?, reported_cost = ?, plan = COALESCE(?, plan),
                    has_context = has_context OR ?, unanswered = ?,
                  context_used = COALESCE(NULLIF(CAST(? AS BIGINT), 0), context_used), context_size = COALESCE(NULLIF(CAST(? AS BIGINT), 0), context_size) WHERE session_id = ?""",
                addedCost,
                progress.reportedCost(),
                plan == null ? null : EntryJson.writePlan(plan),
                answered || progress.usage().toolParts() > 0,
                !answered || progress.leavesUnanswered(),
                progress.context().used(),
                progress.context().size(),
                session.value());
    }

    private void put(long turn, int place, Transcript.Entry entry) {
        database.update("""
                MERGE INTO acp_entry e
                USING (VALUES (CAST(? AS BIGINT), CAST(? AS INTEGER), CAST(? AS VARCHAR))) AS given (turn_id, place, body)
                ON e.turn_id = given.turn_id AND e.place = given.place
                WHEN MATCHED THEN UPDATE SET body = given.body
                WHEN NOT MATCHED THEN INSERT (turn_id, place, body) VALUES (given.turn_id, given.place, given.body)""", turn, place, EntryJson.write(entry));
    }

    public Instant latestStart(SessionId session) {
        return database.find(
                        row -> row.instant("started_at"),
                        "SELECT started_at FROM acp_turn WHERE session_id = ? ORDER BY session_id, started_at DESC LIMIT 1",
                        session.value())
                .orElse(Instant.EPOCH);
    }

    public Optional<MessageId> firstAfter(SessionId session, Instant mark) {
        return database.find(
                row -> new MessageId(row.text("message_id")),
                "SELECT message_id FROM acp_turn WHERE session_id = ? AND started_at > ? ORDER BY started_at LIMIT 1",
                session.value(),
                mark);
    }

    /** Newest first. */
    public List<MessageId> latest(SessionId session, int count) {
        return database.list(
                row -> new MessageId(row.text("message_id")),
                "SELECT message_id FROM acp_turn WHERE session_id = ? ORDER BY session_id, started_at DESC LIMIT ?",
                session.value(),
                count);
    }

    public Optional<StoredTurn> turn(SessionId session, MessageId message) {
        return database.transaction(db -> db.find(
                        row -> new StoredTurn(message, verdict(row), usage(row), List.of()),
                        "SELECT * FROM acp_turn WHERE message_id = ? AND session_id = ?",
                        message.value(),
                        session.value())
                .map(turn -> new StoredTurn(message, turn.verdict(), turn.usage(), entries(message))));
    }

    private List<Transcript.Entry> entries(MessageId message) {
        return database.list(
                row -> EntryJson.read(row.text("body")),
                "SELECT body FROM acp_turn t JOIN acp_entry ON turn_id = t.id WHERE message_id = ? ORDER BY place",
                message.value());
    }

    private static Reply.Verdict verdict(Row row) {
        String ending = row.text("ending");
        return switch (ending) {
            case "ANSWERED", "INTERRUPTED" -> Reply.Stage.valueOf(ending);
            default -> new Reply.Failed(Failure.Kind.valueOf(ending), row.text("detail"));
        };
    }

    private static Usage usage(Row row) {
        return new Usage(
                row.number("tokens"),
                row.decimal("cost"),
                0,
                0,
                row.optionalText("model").flatMap(ModelRef::parse).orElse(null));
    }
}
