package ocbridge.matrix.outbox;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.text.Texts;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.TransactionId;
import org.jspecify.annotations.Nullable;

/** The {@code matrix_outbox} table. Adding joins the caller's transaction. */
public final class Outbox {
    private static final int MAX_REFUSAL = 200;

    private final Database database;
    private final Scheduler clock;
    private volatile Consumer<RoomId> onAdded = room -> {};

    public Outbox(Database database, Scheduler clock) {
        this.database = database;
        this.clock = clock;
    }

    public void keepBounded() {
        Retention.ofHistory("matrix_outbox", "settled_at", "TRUE").enforce(database, clock);
    }

    void onAdded(Consumer<RoomId> listener) {
        onAdded = listener;
    }

    public void add(RoomId room, Outgoing.Role role, String content) {
        add(room, role, content, null, Duration.ZERO);
    }

    /** Does nothing if the room already has a message with that tag, sent or not. */
    public void add(RoomId room, Outgoing.Role role, String content, @Nullable String tag, Duration delay) {
        database.atomically(() -> {
            if (tag != null
                    && database.count("FROM matrix_outbox WHERE room_id = ? AND tag = ?", room.value(), tag) > 0) {
                return;
            }
            database.update(
                    "INSERT INTO matrix_outbox (room_id, transaction_id, role, tag, content, due_at)"
                            + " VALUES (?, ?, ?, ?, ?, ?)",
                    room.value(),
                    UUID.randomUUID().toString(),
                    role,
                    tag,
                    content,
                    clock.now().plus(delay));
            database.afterCommit(() -> onAdded.accept(room));
        });
    }

    /** Takes a message back, unless the homeserver may have it already. */
    public void withdraw(RoomId room, String tag) {
        database.update("DELETE FROM matrix_outbox WHERE room_id = ? AND tag = ? AND NOT attempted", room.value(), tag);
    }

    public int depth() {
        return database.count("FROM matrix_outbox WHERE settled_at IS NULL");
    }

    List<RoomId> roomsWithWork() {
        return database.list(
                row -> new RoomId(row.text("room_id")),
                "SELECT DISTINCT room_id FROM matrix_outbox WHERE settled_at IS NULL");
    }

    /** The oldest message that is due; failing that, the next to become so. */
    Optional<Outgoing> next(RoomId room) {
        return database.find(
                row -> new Outgoing(
                        row.number("id"),
                        room,
                        new TransactionId(row.text("transaction_id")),
                        Outgoing.Role.valueOf(row.text("role")),
                        row.text("content"),
                        row.instant("due_at")),
                """
                SELECT * FROM matrix_outbox WHERE settled_at IS NULL AND room_id = ?
                ORDER BY role = 'PROGRESS' AND due_at > ?, id LIMIT 1""",
                room.value(),
                clock.now());
    }

    /** False if it was withdrawn meanwhile. Only progress can be, so nothing else costs a write here. */
    boolean claim(Outgoing message) {
        return message.role() != Outgoing.Role.PROGRESS
                || database.update("UPDATE matrix_outbox SET attempted = TRUE WHERE id = ?", message.id()) > 0;
    }

    void sent(Outgoing message, EventId event) {
        settle(message, event.value(), null);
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
}
