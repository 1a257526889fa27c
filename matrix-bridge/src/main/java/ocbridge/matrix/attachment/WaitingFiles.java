package ocbridge.matrix.attachment;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import ocbridge.matrix.inbox.InboxEntry;
import ocbridge.matrix.messenger.Place;

/**
 * The {@code matrix_waiting_file} table. A message claims its sender's files before they are fetched, so that they no
 * longer go alone, and takes them in the transaction that stores its prompt.
 */
public record WaitingFiles(Database database, Scheduler clock) {
    public record Posted(EventId event, JsonNode content, String caption) {}

    /** For a backup's copy. */
    public static final List<String> END_ALL_WORK = List.of("DELETE FROM matrix_waiting_file");

    /** How long files that do not go alone stay at hand for their sender's next prompt. */
    private static final Duration RECENT = Duration.ofMinutes(2);

    private static final String OF_SENDER = " WHERE address = ? AND sender = ? AND content IS NOT NULL";

    public void enforceRetention() {
        new Retention("matrix_waiting_file", "posted_at", "r.due_at IS NULL", Duration.ofDays(1), 10_000)
                .enforce(database, clock);
    }

    /** Does nothing the second time. */
    public void add(InboxEntry entry, Place place, JsonNode content, String caption) {
        RoomEvent event = entry.event();
        if (database.count(
                        "FROM matrix_waiting_file WHERE event_id = ?",
                        event.id().value())
                == 0) {
            database.update(
                    "INSERT INTO matrix_waiting_file (event_id, room_id, address, sender, event, content, caption,"
                            + " posted_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    event.id().value(),
                    event.room().value(),
                    place.address(),
                    event.sender().value(),
                    event.json(),
                    Json.write(content),
                    caption,
                    postedAt(entry));
        }
    }

    /** The files that its sender posted before it wait as long. */
    void setDue(RoomEvent event, Place place, Instant due) {
        database.update(
                "UPDATE matrix_waiting_file SET due_at = ?" + OF_SENDER + " AND (due_at IS NOT NULL OR event_id = ?)",
                due,
                place.address(),
                event.sender().value(),
                event.id().value());
    }

    List<RoomEvent> due() {
        return database.list(
                WaitingFiles::event,
                "SELECT * FROM matrix_waiting_file WHERE due_at <= ? AND id IN (SELECT MAX(id)"
                        + " FROM matrix_waiting_file WHERE due_at IS NOT NULL GROUP BY address, sender) ORDER BY id",
                clock.now());
    }

    public boolean anyWaitFor(UserId sender, Place place) {
        return database.count(
                        "FROM matrix_waiting_file" + OF_SENDER + " AND due_at IS NOT NULL",
                        place.address(),
                        sender.value())
                > 0;
    }

    boolean anyWillBeDue() {
        return database.count("FROM matrix_waiting_file WHERE due_at IS NOT NULL") > 0;
    }

    void postponeAll(Instant due) {
        database.update("UPDATE matrix_waiting_file SET due_at = ? WHERE due_at IS NOT NULL", due);
    }

    /** Makes the last of a sender's waiting messages the one that claims them all. */
    void release(RoomEvent last) {
        database.update(
                "UPDATE matrix_waiting_file SET due_at = NULL, claimed_by = ? WHERE due_at IS NOT NULL AND sender = ?"
                        + " AND address = (SELECT address FROM matrix_waiting_file WHERE event_id = ?)",
                last.id().value(),
                last.sender().value(),
                last.id().value());
    }

    /** Whether the message has waited, and is now to be a prompt. */
    public boolean isReleased(EventId event) {
        return database.count("FROM matrix_waiting_file WHERE event_id = ? AND claimed_by = event_id", event.value())
                > 0;
    }

    /** What a prompt in that message would take, oldest first. */
    public List<Posted> availableTo(InboxEntry entry, Place place) {
        return database.list(
                WaitingFiles::posted,
                "SELECT * FROM matrix_waiting_file" + OF_SENDER
                        + " AND (due_at IS NOT NULL OR claimed_by = ? OR posted_at >= ?) ORDER BY id",
                place.address(),
                entry.event().sender().value(),
                entry.event().id().value(),
                postedAt(entry).minus(RECENT));
    }

    /** The files of a message whose prompt was refused. */
    public List<Posted> claimedBy(EventId message) {
        return database.list(
                WaitingFiles::posted,
                "SELECT * FROM matrix_waiting_file WHERE claimed_by = ? AND content IS NOT NULL ORDER BY id",
                message.value());
    }

    /** Another sender's message is left as it is. */
    public void claim(InboxEntry entry, EventId posted) {
        database.update(
                "UPDATE matrix_waiting_file SET due_at = NULL, claimed_by = ?, posted_at = ?"
                        + " WHERE event_id = ? AND sender = ? AND content IS NOT NULL",
                entry.event().id().value(),
                postedAt(entry),
                posted.value(),
                entry.event().sender().value());
    }

    /** The rows stay, so that deleting a file can withdraw the prompt that has it. */
    public void take(EventId message) {
        database.update(
                "UPDATE matrix_waiting_file SET event = NULL, content = NULL, caption = '' WHERE claimed_by = ?",
                message.value());
    }

    public Optional<EventId> takenBy(RoomId room, EventId posted) {
        return database.find(
                row -> new EventId(row.text("claimed_by")),
                "SELECT claimed_by FROM matrix_waiting_file WHERE room_id = ? AND event_id = ? AND content IS NULL",
                room.value(),
                posted.value());
    }

    public Optional<EventId> claimerOf(RoomId room, EventId posted) {
        return database.find(
                row -> new EventId(row.text("claimed_by")),
                "SELECT claimed_by FROM matrix_waiting_file WHERE room_id = ? AND event_id = ? AND claimed_by IS NOT NULL",
                room.value(),
                posted.value());
    }

    /** Only its author can change a caption. */
    public void setCaption(RoomEvent edit, EventId posted, String caption) {
        database.update(
                "UPDATE matrix_waiting_file SET caption = ? WHERE event_id = ? AND room_id = ? AND sender = ?"
                        + " AND content IS NOT NULL",
                caption,
                posted.value(),
                edit.room().value(),
                edit.sender().value());
    }

    public void delete(RoomId room, EventId posted) {
        database.update(
                "DELETE FROM matrix_waiting_file WHERE room_id = ? AND event_id = ?", room.value(), posted.value());
    }

    /** Returns how many prompts they would have made. */
    public int drop(Place place) {
        int prompts = database.list(
                        row -> row.text("sender"),
                        "SELECT DISTINCT sender FROM matrix_waiting_file WHERE address = ? AND due_at IS NOT NULL",
                        place.address())
                .size();
        database.update("DELETE FROM matrix_waiting_file WHERE address = ?", place.address());
        return prompts;
    }

    public void forget(RoomId room) {
        database.update("DELETE FROM matrix_waiting_file WHERE room_id = ?", room.value());
    }

    /** By the homeserver's clock, since all the events of a backlog are received at once. */
    private static Instant postedAt(InboxEntry entry) {
        long stamp = Json.read(entry.event().json()).path("origin_server_ts").asLong();
        return stamp > 0 ? Instant.ofEpochMilli(stamp) : entry.at();
    }

    private static Posted posted(Row row) {
        return new Posted(new EventId(row.text("event_id")), Json.read(row.text("content")), row.text("caption"));
    }

    private static RoomEvent event(Row row) {
        return new RoomEvent(
                new RoomId(row.text("room_id")),
                new EventId(row.text("event_id")),
                new UserId(row.text("sender")),
                row.text("event"));
    }
}
