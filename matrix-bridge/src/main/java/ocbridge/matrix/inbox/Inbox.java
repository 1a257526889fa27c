package ocbridge.matrix.inbox;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ocbridge.common.actor.Actor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Texts;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.SyncBatch;
import ocbridge.matrix.client.UserId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@code matrix_inbox}, {@code matrix_invite} and {@code matrix_sync} tables. Strangers' messages and invitations are dropped here. */
public final class Inbox {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);
    /** For a backup's copy. With no position, the first sync skips all history. */
    public static final List<String> END_ALL_WORK = List.of(
            "UPDATE matrix_inbox SET event = NULL, handled_at = CURRENT_TIMESTAMP WHERE handled_at IS NULL",
            "DELETE FROM matrix_invite",
            "DELETE FROM matrix_sync");

    private static final int PAGE_SIZE = 100;
    private static final String DROP =
            "UPDATE matrix_inbox SET event = NULL, handled_at = ? WHERE handled_at IS NULL AND room_id = ?";

    private final Database database;
    private final Scheduler clock;
    private final Set<UserId> allowed;
    private final Instant openedAt;

    public Inbox(Database database, Scheduler clock, Set<UserId> allowed) {
        this.database = database;
        this.clock = clock;
        this.allowed = allowed;
        openedAt = clock.now();
    }

    public void enforceRetention() {
        // A room's last event stays known at any age: a homeserver may count it into the next gap.
        String notRoomsLast = "r.id NOT IN (SELECT MAX(id) FROM matrix_inbox GROUP BY room_id)";
        Retention.ofHistory("matrix_inbox", "handled_at", notRoomsLast).enforce(database, clock);
    }

    Actor actorOf(UserId sender) {
        return allowed.contains(sender) ? Actor.matrixUser(sender.value()) : Actor.matrixMember(sender.value());
    }

    Optional<String> position() {
        return database.find(row -> row.text("next_batch"), "SELECT next_batch FROM matrix_sync");
    }

    void store(SyncBatch batch, EventHandler handler) {
        List<RoomEvent> events = batch.events().stream()
                .filter(event -> handler.wants(event) || handler.echoOf(event).isPresent())
                .toList();
        // Most batches hold only typing and receipts. Reading on from an earlier position finds nothing more.
        if (events.isEmpty()
                && batch.invites().isEmpty()
                && batch.left().isEmpty()
                && batch.skipped().isEmpty()
                && !batch.backlog()) {
            return;
        }
        database.atomically(() -> {
            for (RoomId room : batch.left()) {
                forgetInvite(room);
                database.update(DROP, clock.now(), room.value());
                handler.left(room);
            }
            batch.skipped().forEach(room -> handler.skipped(room, batch.position()));
            batch.invites().forEach(this::store);
            Instant now = clock.now();
            for (RoomEvent event : events) {
                handler.echoOf(event)
                        .ifPresentOrElse(echo -> echo.accept(lastRow()), () -> store(event, batch.backlog(), now));
            }
            if (database.update("UPDATE matrix_sync SET next_batch = ?", batch.position()) == 0) {
                database.update("INSERT INTO matrix_sync (id, next_batch) VALUES (1, ?)", batch.position());
                handler.historySkipped();
            }
        });
        database.flush();
    }

    private void store(SyncBatch.Invite invite) {
        if (!allowed.contains(invite.inviter())) {
            LOG.info(
                    "Ignoring an invitation from {}, who is not in ALLOWED_MXID",
                    Texts.oneLine(invite.inviter().value(), 100));
        } else if (!invites().contains(invite.room())) {
            database.update(
                    "INSERT INTO matrix_invite (room_id) VALUES (?)",
                    invite.room().value());
        }
    }

    private void store(RoomEvent event, boolean backlog, Instant now) {
        if (database.count("FROM matrix_inbox WHERE event_id = ?", event.id().value()) == 0) {
            database.update(
                    "INSERT INTO matrix_inbox (event_id, room_id, sender, event, backlog, received_at)"
                            + " VALUES (?, ?, ?, ?, ?, ?)",
                    event.id().value(),
                    event.room().value(),
                    event.sender().value(),
                    event.json(),
                    backlog,
                    now);
        }
    }

    private long lastRow() {
        return database.list(row -> row.number("id"), "SELECT COALESCE(MAX(id), 0) AS id FROM matrix_inbox")
                .get(0);
    }

    public Optional<UserId> senderOf(EventId event) {
        return database.find(
                row -> new UserId(row.text("sender")),
                "SELECT sender FROM matrix_inbox WHERE event_id = ?",
                event.value());
    }

    public void markIgnored(RoomEvent event) {
        database.update(
                "UPDATE matrix_inbox SET ignored = TRUE WHERE event_id = ?",
                event.id().value());
    }

    /** Whether the edit takes the place of an ignored message. Asking again about the same edit gives the same answer. */
    public boolean claimIgnored(EventId original, RoomEvent edit) {
        return database.update(
                        "UPDATE matrix_inbox SET counted_as = ? WHERE event_id = ? AND room_id = ? AND sender = ?"
                                + " AND ignored AND (counted_as IS NULL OR counted_as = ?)",
                        edit.id().value(),
                        original.value(),
                        edit.room().value(),
                        edit.sender().value(),
                        edit.id().value())
                > 0;
    }

    /** The edit that took the message's place, or else the message itself. */
    public EventId countedAs(EventId message) {
        return database.find(
                        row -> new EventId(row.text("counted_as")),
                        "SELECT counted_as FROM matrix_inbox WHERE event_id = ? AND counted_as IS NOT NULL",
                        message.value())
                .orElse(message);
    }

    /** For an event that was deleted while it waited for its key. */
    public void drop(RoomId room, EventId event) {
        database.update(DROP + " AND event_id = ?", clock.now(), room.value(), event.value());
    }

    /** Has a handled event handled again, as backlog. False, with no change, while its room has unhandled events. */
    public boolean reopenIfIdle(RoomEvent event) {
        if (roomsWithWork().contains(event.room())) {
            return false;
        }
        database.update(
                "UPDATE matrix_inbox SET event = ?, backlog = TRUE, received_at = ?, handled_at = NULL WHERE event_id = ?",
                event.json(),
                clock.now(),
                event.id().value());
        // Its row may have been pruned.
        store(event, true, clock.now());
        return true;
    }

    List<RoomId> invites() {
        return database.list(Inbox::room, "SELECT room_id FROM matrix_invite");
    }

    void forgetInvite(RoomId room) {
        database.update("DELETE FROM matrix_invite WHERE room_id = ?", room.value());
    }

    List<RoomId> roomsWithWork() {
        return database.list(
                Inbox::room,
                "SELECT room_id FROM matrix_inbox WHERE handled_at IS NULL UNION SELECT room_id FROM matrix_invite");
    }

    /** The oldest unhandled events. What an earlier run left counts as backlog, received when this one began. */
    List<InboxEntry> pending(RoomId room) {
        return database.list(
                row -> {
                    boolean leftOver = row.instant("received_at").isBefore(openedAt);
                    return new InboxEntry(
                            this,
                            row.number("id"),
                            new RoomEvent(
                                    room,
                                    new EventId(row.text("event_id")),
                                    new UserId(row.text("sender")),
                                    row.text("event")),
                            leftOver || row.flag("backlog"),
                            leftOver ? openedAt : row.instant("received_at"));
                },
                "SELECT * FROM matrix_inbox WHERE handled_at IS NULL AND room_id = ? ORDER BY id LIMIT " + PAGE_SIZE,
                room.value());
    }

    int dropBefore(RoomEvent event) {
        return database.update(
                DROP + " AND id < (SELECT id FROM matrix_inbox WHERE event_id = ?)",
                clock.now(),
                event.room().value(),
                event.id().value());
    }

    void whileUnhandled(RoomEvent event, Runnable effect) {
        database.atomically(() -> {
            if (database.count(
                            "FROM matrix_inbox WHERE event_id = ? AND handled_at IS NULL",
                            event.id().value())
                    > 0) {
                effect.run();
            }
        });
    }

    void handle(RoomEvent event, Runnable effect) {
        database.atomically(() -> {
            int changed = database.update(
                    "UPDATE matrix_inbox SET event = NULL, handled_at = ? WHERE event_id = ? AND handled_at IS NULL",
                    clock.now(),
                    event.id().value());
            if (changed > 0) {
                effect.run();
            }
        });
    }

    private static RoomId room(Row row) {
        return new RoomId(row.text("room_id"));
    }
}
