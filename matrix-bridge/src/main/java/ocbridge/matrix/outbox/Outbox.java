package ocbridge.matrix.outbox;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.text.Texts;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.TransactionId;
import org.jspecify.annotations.Nullable;

/** The {@code matrix_outbox} table. Adding joins the caller's transaction. */
public final class Outbox {
    /** Run on a backup's copy, so that a restore sends nothing again. */
    public static final List<String> END_ALL_WORK = List.of("""
            UPDATE matrix_outbox SET content = NULL, attempted = TRUE, refusal = 'left out of a backup',
                settled_at = CURRENT_TIMESTAMP WHERE settled_at IS NULL""");

    /** Starts a request's tag, and its transaction id, by which its echo is recognised. */
    public static final String REQUEST = "request-";

    private static final int MAX_REFUSAL = 200;

    private final Database database;
    private final Scheduler clock;
    private final List<Consumer<RoomId>> listeners = new CopyOnWriteArrayList<>();

    public Outbox(Database database, Scheduler clock) {
        this.database = database;
        this.clock = clock;
    }

    public void enforceRetention() {
        Retention.ofHistory("matrix_outbox", "settled_at", "TRUE").enforce(database, clock);
    }

    /** The listener is notified of each message once it is stored. */
    void listen(Consumer<RoomId> listener) {
        listeners.add(listener);
    }

    /** Does nothing if the room already has a message with that tag, sent or not. */
    public void add(Draft draft) {
        database.atomically(() -> {
            String tag = draft.tag();
            if (tag == null || !has(draft.room(), tag)) {
                insert(draft, null);
            }
        });
    }

    /** Replaces an edit of the same message that is still waiting. Does nothing if there is no such message. */
    public void edit(RoomId room, String tag, String content, Duration delay) {
        database.atomically(() -> {
            withdrawRelated(room, tag);
            if (has(room, tag)) {
                insert(new Draft(room, Outgoing.Role.PROGRESS, content, null, delay), tag);
            }
        });
    }

    /** Adds a reaction to the message with that tag. */
    public void react(RoomId room, String tag, String content) {
        insert(new Draft(room, Outgoing.Role.REACTION, content, null, Duration.ZERO), tag);
    }

    /** Makes waiting progress go before whatever is added next, or not at all. */
    public void expire(RoomId room, String tag) {
        database.update(
                "UPDATE matrix_outbox SET role = ? WHERE settled_at IS NULL AND room_id = ? AND tag = ?",
                Outgoing.Role.EXPIRING,
                room.value(),
                tag);
    }

    /** Changes a message that is still waiting. If the homeserver has it after all, it keeps the old content. */
    public void reword(RoomId room, String tag, String content) {
        database.update(
                "UPDATE matrix_outbox SET content = ? WHERE settled_at IS NULL AND room_id = ? AND tag = ? AND content <> ?",
                content,
                room.value(),
                tag,
                content);
    }

    private boolean has(RoomId room, String tag) {
        return database.count("FROM matrix_outbox WHERE room_id = ? AND tag = ?", room.value(), tag) > 0;
    }

    private void insert(Draft draft, @Nullable String edits) {
        String tag = draft.tag();
        database.update(
                "INSERT INTO matrix_outbox (room_id, transaction_id, role, tag, edits, content, due_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
                draft.room().value(),
                (tag != null && tag.startsWith(REQUEST) ? REQUEST : "") + UUID.randomUUID(),
                draft.role(),
                tag,
                edits,
                draft.content(),
                clock.now().plus(draft.delay()));
        database.afterCommit(() -> wakeSender(draft.room()));
    }

    public Optional<String> tagOf(RoomId room, EventId event) {
        return database.find(
                row -> row.text("tag"),
                "SELECT tag FROM matrix_outbox WHERE event_id = ? AND room_id = ? AND tag IS NOT NULL",
                event.value(),
                room.value());
    }

    /** Notes where one of our requests stands in the timeline, from the sync that brings it back. */
    public void noteEcho(TransactionId transaction, EventId event, long lastInboxRow) {
        database.update(
                "UPDATE matrix_outbox SET follows = ?, event_id = ? WHERE transaction_id = ? AND follows IS NULL",
                lastInboxRow,
                event.value(),
                transaction.value());
    }

    /** By the timeline's order. Clocks cannot tell, since a message may reach us long after it was written. */
    public boolean wasPostedBefore(RoomId room, String tag, long inboxRow) {
        return database.count(
                        "FROM matrix_outbox WHERE room_id = ? AND tag = ? AND follows < ?", room.value(), tag, inboxRow)
                > 0;
    }

    Optional<EventId> eventOf(RoomId room, String tag) {
        return database.find(
                row -> new EventId(row.text("event_id")),
                "SELECT event_id FROM matrix_outbox WHERE room_id = ? AND tag = ? AND event_id IS NOT NULL",
                room.value(),
                tag);
    }

    void discard(Outgoing message) {
        database.update("DELETE FROM matrix_outbox WHERE id = ?", message.id());
    }

    /** Takes a message back. One that the homeserver may have already is not tried again. */
    public void withdraw(RoomId room, String tag) {
        withdrawBy("tag", room, tag);
    }

    /** The same for a message's edits and reactions. */
    public void withdrawRelated(RoomId room, String tag) {
        withdrawBy("edits", room, tag);
    }

    private void withdrawBy(String column, RoomId room, String tag) {
        String waiting = " WHERE settled_at IS NULL AND room_id = ? AND " + column + " = ?";
        database.atomically(() -> {
            database.update("DELETE FROM matrix_outbox" + waiting + " AND NOT attempted", room.value(), tag);
            database.update("UPDATE matrix_outbox SET outdated = TRUE" + waiting, room.value(), tag);
        });
    }

    public int depth() {
        return database.count("FROM matrix_outbox WHERE settled_at IS NULL");
    }

    /** How many of a room's unsent messages have a tag that starts so. */
    public int waiting(RoomId room, String tagPrefix) {
        return database.count(
                "FROM matrix_outbox WHERE settled_at IS NULL AND room_id = ? AND tag LIKE ?",
                room.value(),
                tagPrefix + "%");
    }

    List<RoomId> roomsWithWork() {
        return database.list(
                row -> new RoomId(row.text("room_id")),
                "SELECT DISTINCT room_id FROM matrix_outbox WHERE settled_at IS NULL");
    }

    /** The oldest message that is not progress; failing that, a notice that is due, a reaction, or what is due first. */
    Optional<Outgoing> next(RoomId room) {
        return database.find(
                row -> new Outgoing(
                        row.number("id"),
                        room,
                        new TransactionId(row.text("transaction_id")),
                        Outgoing.Role.valueOf(row.text("role")),
                        row.text("content"),
                        row.optionalText("edits").orElse(null),
                        row.instant("due_at"),
                        row.flag("outdated")),
                """
                SELECT * FROM matrix_outbox WHERE settled_at IS NULL AND room_id = ?
                ORDER BY CASE WHEN role = 'REACTION' THEN 2 WHEN role <> 'PROGRESS' THEN 0
                        WHEN edits IS NULL AND due_at <= ? THEN 1 ELSE 3 END,
                    CASE WHEN role = 'PROGRESS' THEN due_at END, id LIMIT 1""",
                room.value(),
                clock.now());
    }

    /** False if it was withdrawn meanwhile. Only progress can be, so nothing else costs a write here. */
    boolean claim(Outgoing message) {
        return !message.role().usesSpareCapacity()
                || database.update(
                                "UPDATE matrix_outbox SET attempted = TRUE WHERE id = ? AND NOT outdated", message.id())
                        > 0;
    }

    /** Stores what an upload gave, so that each later try sends the same message. */
    void uploaded(Outgoing message, String content) {
        database.update("UPDATE matrix_outbox SET content = ? WHERE id = ?", content, message.id());
    }

    void sent(Outgoing message, EventId event) {
        if (message.edits() == null) {
            settle(message, event.value(), null);
        } else {
            discard(message);
        }
    }

    void refused(Outgoing message, String reason, Runnable consequence) {
        database.atomically(() -> {
            settle(message, null, Texts.oneLine(reason, MAX_REFUSAL));
            consequence.run();
        });
    }

    private void settle(Outgoing message, @Nullable String event, @Nullable String refusal) {
        database.update(
                "UPDATE matrix_outbox SET content = NULL, attempted = TRUE, settled_at = ?, event_id = ?, refusal = ?"
                        + " WHERE id = ?",
                clock.now(),
                event,
                refusal,
                message.id());
    }

    /** Tells the sender that the room has messages to send. */
    void wakeSender(RoomId room) {
        listeners.forEach(listener -> listener.accept(room));
    }
}
