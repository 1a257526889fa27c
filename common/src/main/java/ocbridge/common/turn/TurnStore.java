package ocbridge.common.turn;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Activity;
import ocbridge.common.opencode.Attachment;
import ocbridge.common.opencode.MessageId;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.opencode.Usage;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;

/** The {@code turn} table. Each change of state names the state that it leaves, and does nothing from any other. */
public final class TurnStore {

    private static final String SELECT = """
            SELECT t.id, t.conversation_id, c.kind, t.source, t.task, t.state, t.message_id, t.session_id, t.directory,
                   t.confirmed, t.stop_requested, t.overdue, t.created_at, t.submitted_at
            FROM turn t JOIN conversation c ON c.id = t.conversation_id
            """;
    private static final String RUNNING_FIRST = " ORDER BY t.state DESC, t.id";

    private final Database database;
    private final Conversations conversations;
    private final Surfaces surfaces;
    private final Scheduler clock;

    public TurnStore(Database database, Conversations conversations, Surfaces surfaces, Scheduler clock) {
        this.database = database;
        this.conversations = conversations;
        this.surfaces = surfaces;
        this.clock = clock;
    }

    /** Whether stopping OpenCode now could cut a turn off. */
    public static boolean anyUnfinished(Database database) {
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
                TurnStore::read, SELECT + "WHERE t.ended_at IS NULL AND t.state = 'QUEUED' AND t.source = ?", source);
    }

    /** The running turn, then those that wait, in order. */
    public List<Turn> unfinished(ConversationId conversation) {
        return database.list(
                TurnStore::read,
                SELECT + "WHERE t.conversation_id = ? AND t.ended_at IS NULL" + RUNNING_FIRST,
                conversation.value());
    }

    public Optional<Turn> runningIn(SessionId session) {
        return conversations
                .holding(session)
                .flatMap(holder -> database.find(
                        TurnStore::read,
                        SELECT + "WHERE t.running_in = ?",
                        holder.id().value()))
                .filter(turn -> requireNonNull(turn.session()).id().equals(session));
    }

    /** Each busy conversation's first unfinished turn. */
    public List<Turn> heads() {
        Set<ConversationId> seen = new HashSet<>();
        return database.list(TurnStore::read, SELECT + "WHERE t.ended_at IS NULL" + RUNNING_FIRST).stream()
                .filter(turn -> seen.add(turn.conversation()))
                .toList();
    }

    public String prompt(TurnId id) {
        return database.find(row -> row.text("prompt"), "SELECT prompt FROM turn WHERE id = ?", id.value())
                .orElseThrow();
    }

    public List<String> waitingPrompts(ConversationId conversation) {
        return database.list(
                row -> row.text("prompt"),
                "SELECT prompt FROM turn WHERE conversation_id = ? AND ended_at IS NULL AND state = 'QUEUED' ORDER BY id",
                conversation.value());
    }

    /** One at a time, since an earlier release stored prompts with more than the heap can hold. */
    public List<Attachment> attachments(TurnId id) {
        return Attachment.withinLimit(database
                .list(
                        row -> row.number("id"),
                        "SELECT id FROM turn_attachment WHERE turn_id = ? ORDER BY id",
                        id.value())
                .stream()
                .flatMap(file -> database
                        .find(
                                row -> new Attachment(row.text("name"), row.text("mime_type"), row.bytes("data")),
                                "SELECT * FROM turn_attachment WHERE id = ?",
                                file)
                        .stream())
                .iterator());
    }

    void attach(Turn turn, Attachment attachment) {
        database.update(
                "INSERT INTO turn_attachment (turn_id, name, mime_type, data) VALUES (?, ?, ?, ?)",
                turn.id().value(),
                attachment.name(),
                attachment.mimeType(),
                attachment.data());
    }

    private void dropAttachments(Turn turn) {
        database.update(
                "DELETE FROM turn_attachment WHERE turn_id = ?", turn.id().value());
    }

    Turn add(ConversationId conversation, String source, Turn.Task task, MessageId message, String prompt) {
        long id = database.insert(
                "INSERT INTO turn (conversation_id, source, task, state, prompt, message_id, created_at)"
                        + " VALUES (?, ?, ?, 'QUEUED', ?, ?, ?)",
                conversation.value(),
                source,
                task,
                prompt,
                message.value(),
                clock.now());
        return find(new TurnId(id)).orElseThrow();
    }

    /** Records a turn that OpenCode began by itself, unless it is known already. */
    public boolean adopt(ConversationId conversation, Session session, MessageId opener) {
        return database.transaction(db -> {
            if (db.count("FROM turn WHERE message_id = ?", opener.value()) > 0) {
                return false;
            }
            Turn turn = add(conversation, opener.value(), Turn.Task.UNPROMPTED, opener, "");
            markSubmitted(turn, session, opener);
            confirm(turn);
            return true;
        });
    }

    /** False if the turn was stopped meanwhile. */
    public boolean markSubmitted(Turn turn, Session session, MessageId message) {
        return 0
                < database.update(
                        """
                        UPDATE turn SET state = 'SUBMITTED', running_in = conversation_id, submissions = submissions + 1,
                                        message_id = ?, session_id = ?, directory = ?, submitted_at = ?
                        WHERE id = ? AND state = 'QUEUED'""",
                        message.value(),
                        session.id().value(),
                        session.directory(),
                        clock.now(),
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

    public boolean anyRunningIn(String directory) {
        return database.count("FROM turn WHERE ended_at IS NULL AND directory = ?", directory) > 0;
    }

    public void confirm(Turn turn) {
        database.atomically(() -> {
            if (database.update(
                            "UPDATE turn SET confirmed = TRUE, prompt = NULL WHERE id = ? AND state = 'SUBMITTED'",
                            turn.id().value())
                    > 0) {
                dropAttachments(turn);
            }
        });
    }

    /** For a prompt that OpenCode is known not to have. It goes back to the head of the line, under the same id. */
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

    /** Whether the session's latest turn was given up on, and so may still be running in OpenCode. */
    public boolean wasAbandonedIn(SessionId session) {
        return database.find(
                        row -> row.optionalText("failure").map(Failure.Kind::valueOf),
                        "SELECT failure FROM turn WHERE session_id = ? ORDER BY session_id, id DESC LIMIT 1",
                        session.value())
                .flatMap(failure -> failure)
                .filter(failure -> failure == Failure.Kind.CUT_OFF
                        || failure == Failure.Kind.STOP_UNCONFIRMED
                        || failure == Failure.Kind.INTERNAL)
                .isPresent();
    }

    void requestStop(Turn turn) {
        database.update(
                "UPDATE turn SET stop_requested = TRUE WHERE id = ?", turn.id().value());
    }

    public void markOverdue(Turn turn) {
        database.atomically(() -> {
            if (database.update(
                            "UPDATE turn SET overdue = TRUE WHERE id = ? AND NOT overdue",
                            turn.id().value())
                    > 0) {
                Conversation conversation = conversations.get(turn.conversation());
                surfaces.tell(conversation, listener -> listener.overdue(conversation, turn));
            }
        });
    }

    /** Passes on what a turn is doing, unless it has ended meanwhile. */
    public void report(Turn turn, Activity activity) {
        database.atomically(() -> find(turn.id())
                .filter(stored -> !stored.isFinished())
                .ifPresent(stored -> {
                    Conversation conversation = conversations.get(stored.conversation());
                    surfaces.tell(conversation, listener -> listener.progressed(conversation, stored, activity));
                }));
    }

    public void end(Turn turn, Outcome outcome) {
        end(turn, outcome, Usage.NONE);
    }

    public void end(Turn turn, Outcome outcome, Usage usage) {
        database.atomically(() -> find(turn.id())
                .filter(stored -> !stored.isFinished())
                .ifPresent(stored -> recordEnd(stored, outcome, usage)));
    }

    private void recordEnd(Turn turn, Outcome outcome, Usage usage) {
        database.update(
                "UPDATE turn SET state = ?, running_in = NULL, prompt = NULL, failure = ?, cost = ?, ended_at = ?"
                        + " WHERE id = ?",
                outcome.state(),
                outcome instanceof Outcome.Failed failed ? failed.failure().kind() : null,
                usage.cost(),
                clock.now(),
                turn.id().value());
        dropAttachments(turn);
        Session session = turn.session();
        if (session != null) {
            conversations.count(session.id(), usage);
        }
        Conversation conversation = conversations.get(turn.conversation());
        surfaces.tell(conversation, listener -> listener.ended(conversation, turn, outcome, usage));
        database.afterCommit(() -> TurnLog.write(turn, outcome, usage, clock.since(turn.createdAt())));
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
                Conversations.readSession(row),
                row.flag("confirmed"),
                row.flag("stop_requested"),
                row.flag("overdue"),
                row.instant("created_at"),
                row.optionalInstant("submitted_at").orElse(null));
    }
}
