package ocbridge.common.turn;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Usage;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.storage.Row;
import org.jspecify.annotations.Nullable;

/** The {@code turn} table. Each change of state applies only from the expected previous state. */
public final class TurnStore {

    /** For a backup's copy. After {@code CUT_OFF}, the next prompt first interrupts whatever the session is still doing. */
    public static final List<String> END_ALL_WORK = List.of(
            """
            UPDATE turn SET state = 'FAILED', failure = 'CUT_OFF', running_in = NULL, prompt = NULL,
                ended_at = CURRENT_TIMESTAMP WHERE ended_at IS NULL""", "DELETE FROM turn_attachment", "DELETE FROM turn_retry", "UPDATE turn SET interrupt_until = NULL");

    /** A condition on a conversation, named {@code r}. */
    public static final String HAS_NO_TURN = "NOT EXISTS (SELECT 1 FROM turn WHERE conversation_id = r.id)";

    /** The failures after which a turn may still be running in the agent. */
    private static final List<Failure.Kind> ABANDONED = List.of(
            Failure.Kind.CUT_OFF, Failure.Kind.STOP_UNCONFIRMED, Failure.Kind.DECISION_REFUSED, Failure.Kind.INTERNAL);

    /**
     * Two kinds of ended turn are still needed: those that tell a background job's turn from a known one, and an abandoned
     * one, until the next prompt has interrupted it.
     */
    public static final Retention RETENTION = Retention.ofHistory("turn", "ended_at", """
            r.conversation_id NOT IN (%s)
            AND (r.failure IS NULL OR r.failure NOT IN (%s)
                 OR r.session_id IS NULL
                 OR EXISTS (SELECT 1 FROM turn later
                            WHERE later.conversation_id = r.conversation_id AND later.id > r.id
                              AND later.session_id IS NOT NULL AND later.ended_at IS NOT NULL))""".formatted(
                    ConversationStore.AWAITING_IDS,
                    ABANDONED.stream().map(kind -> "'" + kind.name() + "'").collect(Collectors.joining(", "))));

    /** Begins the source of a turn that was typed into the agent's own terminal. */
    private static final String FROM_DESK = "desk ";

    private static final Duration INTERRUPT_OWED_FOR = Duration.ofHours(24);

    private static final String SELECT = """
            SELECT t.id, t.conversation_id, c.kind, t.source, t.task, t.state, t.message_id, t.session_id, t.directory,
                   t.confirmed, t.stop_requested, t.overdue, t.created_at, t.submitted_at, t.ended_at, t.failure,
                   t.cost, t.actor_kind, t.actor_name, t.corrects, t.backend
            FROM turn t JOIN conversation c ON c.id = t.conversation_id
            """;
    /** A steer waits right behind the turn that it corrects. Once it has joined that turn, it has no place of its own. */
    private static final String IN_LINE =
            "t.ended_at IS NULL AND t.joined_to IS NULL ORDER BY t.state DESC, COALESCE(t.corrects, t.id), t.id";

    private final Database database;
    private final InstantSource clock;

    public TurnStore(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    public boolean anyUnfinished() {
        return database.count("FROM turn WHERE ended_at IS NULL") > 0;
    }

    public Optional<Turn> find(TurnId id) {
        return database.find(TurnStore::read, SELECT + "WHERE t.id = ?", id.value());
    }

    public Optional<Turn> find(ConversationId conversation, String source) {
        return database.find(
                TurnStore::read, SELECT + "WHERE t.conversation_id = ? AND t.source = ?", conversation.value(), source);
    }

    /** The turn that came from that source, if it has not been sent yet. */
    public Optional<Turn> waiting(String source) {
        return database.find(
                TurnStore::read,
                SELECT + "WHERE t.ended_at IS NULL AND t.state = 'QUEUED' AND t.joined_to IS NULL AND t.source = ?",
                source);
    }

    /** The running turn, then those that wait, in order. */
    public List<Turn> unfinished(ConversationId conversation) {
        return database.list(
                TurnStore::read, SELECT + "WHERE t.conversation_id = ? AND " + IN_LINE, conversation.value());
    }

    /** Each busy conversation's first unfinished turn. */
    public List<Turn> heads() {
        Set<ConversationId> seen = new HashSet<>();
        return database.list(TurnStore::read, SELECT + "WHERE " + IN_LINE).stream()
                .filter(turn -> seen.add(turn.conversation()))
                .toList();
    }

    /** The running turn, then those that wait. One that is being stopped no longer counts: a new prompt may follow it. */
    public List<Turn> pending(ConversationId conversation) {
        return unfinished(conversation).stream()
                .filter(turn -> !turn.stopRequested())
                .toList();
    }

    /** How many conversations have an unfinished turn on each backend. One that is not placed yet counts nowhere. */
    public Map<BackendName, Integer> busyByBackend() {
        return database.list(row -> Map.entry(new BackendName(row.text("backend")), row.integer("busy")), """
                        SELECT c.chosen_backend AS backend, COUNT(DISTINCT c.id) AS busy
                        FROM turn t LEFT JOIN conversation c ON c.id = t.conversation_id
                        WHERE t.ended_at IS NULL AND c.chosen_backend IS NOT NULL GROUP BY c.chosen_backend""").stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The steers that were sent into that turn, in order. */
    public List<Turn> joinedTo(Turn turn) {
        return database.list(
                TurnStore::read,
                SELECT + "WHERE t.conversation_id = ? AND t.ended_at IS NULL AND t.joined_to = ? ORDER BY t.id",
                turn.conversation().value(),
                turn.id().value());
    }

    /** The member who prompted or steered the conversation's present work. A background job belongs to the last turn that anyone prompted. */
    public Optional<Actor> memberBehind(ConversationId conversation) {
        return unfinished(conversation).stream()
                .findFirst()
                .map(this::memberBehind)
                .orElseGet(() -> memberInLastPrompted(conversation));
    }

    public Optional<Actor> memberBehind(Turn turn) {
        return memberIn(turn.conversation(), turn.id().value())
                .or(() -> turn.isUnprompted() && !turn.source().startsWith(FROM_DESK)
                        ? memberInLastPrompted(turn.conversation())
                        : Optional.empty());
    }

    /** Whether the session awaits a background job, and a member could have started that. */
    public boolean mayRunMembersJob(ConversationId conversation) {
        return 0
                < database.count(
                        "FROM conversation c WHERE id = ? AND awaited_jobs > 0 AND EXISTS (SELECT 1 FROM turn WHERE conversation_id = c.id AND actor_kind = ?)",
                        conversation.value(),
                        Actor.Kind.MATRIX_MEMBER);
    }

    private Optional<Actor> memberInLastPrompted(ConversationId conversation) {
        return database.find(
                        row -> row.number("id"),
                        "SELECT id FROM turn WHERE conversation_id = ? AND actor_kind IS NOT NULL AND session_id IS NOT NULL ORDER BY id DESC LIMIT 1",
                        conversation.value())
                .flatMap(last -> memberIn(conversation, last));
    }

    private Optional<Actor> memberIn(ConversationId conversation, long turn) {
        return database.find(
                row -> Actor.matrixMember(row.text("actor_name")),
                "SELECT actor_name FROM turn WHERE conversation_id = ? AND id >= ? AND (id = ? OR joined_to = ?) AND actor_kind = ?",
                conversation.value(),
                turn,
                turn,
                turn,
                Actor.Kind.MATRIX_MEMBER);
    }

    /** The steers that the agent is not known to have, in order. */
    public List<Turn> unconfirmedSteers(ConversationId conversation) {
        return database.list(
                TurnStore::read,
                SELECT + "WHERE t.conversation_id = ? AND t.ended_at IS NULL AND t.state = 'QUEUED'"
                        + " AND t.corrects IS NOT NULL AND NOT t.confirmed ORDER BY t.id",
                conversation.value());
    }

    public Optional<Turn> running(ConversationId conversation) {
        return database.find(TurnStore::read, SELECT + "WHERE t.running_in = ?", conversation.value());
    }

    /** Newest first. */
    public List<Turn> latest(ConversationId conversation, int count) {
        return database.list(
                TurnStore::read,
                SELECT + "WHERE t.conversation_id = ? ORDER BY t.id DESC LIMIT ?",
                conversation.value(),
                count);
    }

    /** The left join makes H2 start from the unfinished turns, which are few. */
    public int countUnfinishedOf(String owner) {
        return database.count(
                "FROM turn t LEFT JOIN conversation c ON c.id = t.conversation_id WHERE t.ended_at IS NULL AND c.owner = ?",
                owner);
    }

    /** Whether any conversation whose address lies between those two has an unfinished turn. */
    public boolean anyUnfinishedBetween(Conversation.Kind kind, String from, String to) {
        return 0
                < database.count(
                        "FROM conversation c WHERE kind = ? AND address BETWEEN ? AND ? AND EXISTS (SELECT 1 FROM turn WHERE conversation_id = c.id AND ended_at IS NULL)",
                        kind,
                        from,
                        to);
    }

    public String prompt(TurnId id) {
        return database.find(row -> row.text("prompt"), "SELECT prompt FROM turn WHERE id = ?", id.value())
                .orElseThrow();
    }

    public List<String> waitingPrompts(ConversationId conversation) {
        return database.list(
                row -> row.text("prompt"),
                "SELECT prompt FROM turn t WHERE t.conversation_id = ? AND t.state = 'QUEUED' AND " + IN_LINE,
                conversation.value());
    }

    public List<FailedPrompt> failedPrompts(ConversationId conversation) {
        return new RetryStore(database).failed(conversation);
    }

    public Turn add(
            ConversationId conversation,
            String source,
            Turn.Task task,
            MessageId message,
            String prompt,
            @Nullable Actor actor) {
        long id = database.insert(
                "INSERT INTO turn (conversation_id, source, task, state, prompt, message_id, created_at, actor_kind, actor_name)"
                        + " VALUES (?, ?, ?, 'QUEUED', ?, ?, ?, ?, ?)",
                conversation.value(),
                source,
                task,
                prompt,
                message.value(),
                clock.instant(),
                actor == null ? null : actor.kind(),
                actor == null ? null : actor.name());
        return find(new TurnId(id)).orElseThrow();
    }

    public boolean isKnown(MessageId message) {
        return database.count("FROM turn WHERE message_id = ?", message.value()) > 0;
    }

    /** Empty if it is known already. */
    Optional<Turn> adopt(ConversationId conversation, Session session, MessageId opener, boolean isFromDesk) {
        return database.transaction(db -> {
            if (isKnown(opener)) {
                return Optional.empty();
            }
            Turn turn = add(
                    conversation,
                    (isFromDesk ? FROM_DESK : "") + opener.value(),
                    Turn.Task.UNPROMPTED,
                    opener,
                    "",
                    null);
            markSubmitted(turn, session, opener);
            confirm(turn);
            return find(turn.id());
        });
    }

    /** False if the turn was stopped meanwhile. */
    public boolean markSubmitted(Turn turn, Session session, MessageId message) {
        return 0
                < database.update(
                        """
                        UPDATE turn SET state = 'SUBMITTED', running_in = conversation_id, submissions = submissions + 1,
                                        message_id = ?, session_id = ?, directory = ?, backend = ?, submitted_at = ?
                        WHERE id = ? AND state = 'QUEUED'""",
                        message.value(),
                        session.id().value(),
                        session.directory(),
                        session.backend().value(),
                        clock.instant(),
                        turn.id().value());
    }

    /** For a task that takes no message id: its messages are those made after this. */
    public void setMark(Turn turn, Instant mark) {
        database.update("UPDATE turn SET mark = ? WHERE id = ?", mark, turn.id().value());
    }

    public Instant mark(Turn turn) {
        return database.find(
                        row -> row.instant("mark"),
                        "SELECT mark FROM turn WHERE id = ?",
                        turn.id().value())
                .orElseThrow();
    }

    /** @throws BridgeException {@code BUSY} if a turn is unfinished, even one that is being stopped */
    public void requireIdle(ConversationId conversation) {
        if (!unfinished(conversation).isEmpty()) {
            throw new BridgeException(Failure.Kind.BUSY);
        }
    }

    /** True too for a session that its conversation has left while the turn is being stopped. */
    public boolean anyUnfinishedIn(SessionId session) {
        return database.count("FROM turn WHERE ended_at IS NULL AND session_id = ?", session.value()) > 0;
    }

    public boolean anyStoppedSince(ConversationId conversation, Instant since) {
        return database.count(
                        "FROM turn WHERE conversation_id = ? AND ended_at >= ? AND stop_requested",
                        conversation.value(),
                        since)
                > 0;
    }

    /** The backends that have a turn running in a folder with that path. */
    public List<BackendName> runningIn(String directory) {
        return database.list(
                row -> new BackendName(row.text("backend")),
                "SELECT DISTINCT backend FROM turn WHERE ended_at IS NULL AND directory = ?",
                directory);
    }

    public void confirm(Turn turn) {
        database.atomically(() -> {
            if (database.update(
                            "UPDATE turn SET confirmed = TRUE, prompt = NULL WHERE id = ? AND state = 'SUBMITTED'",
                            turn.id().value())
                    > 0) {
                new AttachmentStore(database).drop(turn.id());
            }
        });
    }

    /** For a prompt that the agent is known not to have. It goes back to the head of the queue, under the same id. */
    public void requeue(Turn turn) {
        database.update("""
                UPDATE turn SET state = 'QUEUED', running_in = NULL, session_id = NULL, directory = NULL
                WHERE id = ? AND state = 'SUBMITTED' AND NOT confirmed AND NOT stop_requested""", turn.id().value());
    }

    public int submissions(Turn turn) {
        return database.find(
                        row -> row.integer("submissions"),
                        "SELECT submissions FROM turn WHERE id = ?",
                        turn.id().value())
                .orElse(0);
    }

    /** Whether the session's latest turn was given up on, and so may still be running in the agent. */
    public boolean wasAbandonedIn(SessionId session) {
        return database.find(
                        row -> row.optionalText("failure").map(Failure.Kind::valueOf),
                        "SELECT failure FROM turn WHERE session_id = ? ORDER BY session_id, submitted_at DESC, id DESC LIMIT 1",
                        session.value())
                .flatMap(failure -> failure)
                .filter(ABANDONED::contains)
                .isPresent();
    }

    /** The ended turns whose stop has yet to reach the agent. One that a later turn has followed in its session is left out. */
    public List<Turn> owedAnInterrupt() {
        return database.list(TurnStore::read, SELECT + """
                WHERE t.interrupt_until > ? AND NOT EXISTS (
                    SELECT 1 FROM turn later WHERE later.session_id = t.session_id
                      AND (later.submitted_at, later.id) > (t.submitted_at, t.id))""", clock.instant());
    }

    public void clearOwedInterrupt(Turn turn) {
        database.update(
                "UPDATE turn SET interrupt_until = NULL WHERE id = ?", turn.id().value());
    }

    public void requestStop(Turn turn) {
        database.update(
                "UPDATE turn SET stop_requested = TRUE WHERE id = ?", turn.id().value());
    }

    /** Changes a prompt that still waits, and no other. */
    public void reword(TurnId id, String prompt) {
        database.update(
                "UPDATE turn SET prompt = ? WHERE id = ? AND state = 'QUEUED' AND task = 'PROMPT' AND joined_to IS NULL",
                prompt,
                id.value());
    }

    /** False if it was marked already. */
    boolean markOverdue(Turn turn) {
        return database.update(
                        "UPDATE turn SET overdue = TRUE WHERE id = ? AND NOT overdue",
                        turn.id().value())
                > 0;
    }

    void markEnded(Turn turn, Outcome outcome, Usage usage) {
        boolean stopUnconfirmed =
                turn.state() == Turn.State.SUBMITTED && turn.stopRequested() && outcome instanceof Outcome.Failed;
        database.update(
                "UPDATE turn SET state = ?, running_in = NULL, prompt = NULL, failure = ?, cost = ?, ended_at = ?,"
                        + " interrupt_until = ? WHERE id = ?",
                outcome.state(),
                outcome instanceof Outcome.Failed failed ? failed.failure().kind() : null,
                usage.cost(),
                clock.instant(),
                stopUnconfirmed ? clock.instant().plus(INTERRUPT_OWED_FOR) : null,
                turn.id().value());
        new RetryStore(database).settle(turn, outcome);
        new AttachmentStore(database).drop(turn.id());
    }

    private static Turn read(Row row) {
        return new Turn(
                new TurnId(row.number("id")),
                new ConversationId(row.number("conversation_id")),
                Conversation.Kind.valueOf(row.text("kind")),
                row.text("source"),
                Turn.Task.valueOf(row.text("task")),
                Turn.State.valueOf(row.text("state")),
                new MessageId(row.text("message_id")),
                ConversationStore.readSession(row),
                row.flag("confirmed"),
                row.flag("stop_requested"),
                row.flag("overdue"),
                row.instant("created_at"),
                row.optionalInstant("submitted_at").orElse(null),
                row.optionalInstant("ended_at").orElse(null),
                row.optionalText("failure").map(Failure.Kind::valueOf).orElse(null),
                row.decimal("cost"),
                Actor.read(row).orElse(null),
                row.optionalText("corrects")
                        .map(id -> new TurnId(Long.parseLong(id)))
                        .orElse(null));
    }
}
