package ocbridge.matrix.room;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import ocbridge.common.action.SavedFilesNote;
import ocbridge.common.agent.Attachment;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.command.Invocation;

/** The {@code matrix_refused_prompt} and {@code matrix_refused_file} tables: each sender's last message that met a busy room. */
public record RefusedPrompts(Database database, Scheduler clock) {
    /** For a backup's copy. */
    public static final List<String> END_ALL_WORK = List.of("DELETE FROM matrix_refused_prompt");

    private static final Duration KEPT_FOR = Duration.ofMinutes(30);
    private static final int MAX_KEPT = 100;
    private static final String OF_SENDER = "FROM matrix_refused_prompt WHERE conversation_id = ? AND sender = ?";

    record Refused(EventId source, String prompt, List<Attachment> files) {}

    public void enforceRetention() {
        new Retention("matrix_refused_prompt", "refused_at", "TRUE", KEPT_FOR, MAX_KEPT).enforce(database, clock);
    }

    void keep(Invocation call, String prompt, List<Attachment> files) {
        forget(call);
        long id = database.insert(
                "INSERT INTO matrix_refused_prompt (conversation_id, sender, room_id, event_id, prompt, refused_at)"
                        + " VALUES (?, ?, ?, ?, ?, ?)",
                call.conversation().id().value(),
                call.sender().name(),
                call.place().room().value(),
                call.source(),
                prompt,
                clock.now());
        for (Attachment file : Attachment.withinLimit(files.iterator())) {
            database.update(
                    "INSERT INTO matrix_refused_file (prompt_id, name, mime_type, data) VALUES (?, ?, ?, ?)",
                    id,
                    file.name(),
                    file.mimeType(),
                    file.data());
        }
    }

    Optional<Refused> latest(Invocation call) {
        return database.find(
                        row -> new Refused(new EventId(row.text("event_id")), row.text("prompt"), List.of()),
                        "SELECT event_id, prompt " + OF_SENDER + " AND refused_at > ?",
                        call.conversation().id().value(),
                        call.sender().name(),
                        clock.now().minus(KEPT_FOR))
                .map(refused -> new Refused(refused.source(), refused.prompt(), files(call)));
    }

    private List<Attachment> files(Invocation call) {
        return database.list(
                row -> new Attachment(row.text("name"), row.text("mime_type"), row.bytes("data")),
                "SELECT * FROM matrix_refused_file WHERE prompt_id = (SELECT id " + OF_SENDER + ") ORDER BY id",
                call.conversation().id().value(),
                call.sender().name());
    }

    void forget(Invocation call) {
        database.update(
                "DELETE " + OF_SENDER,
                call.conversation().id().value(),
                call.sender().name());
    }

    void forget(RoomId room, EventId deleted) {
        database.update(
                "DELETE FROM matrix_refused_prompt WHERE room_id = ? AND event_id = ?", room.value(), deleted.value());
    }

    /** Only its author can change it. */
    void reword(RoomEvent edit, EventId original, String words) {
        database.find(
                        row -> row.text("prompt"),
                        "SELECT prompt FROM matrix_refused_prompt WHERE room_id = ? AND event_id = ? AND sender = ?",
                        edit.room().value(),
                        original.value(),
                        edit.sender().value())
                .ifPresent(old -> database.update(
                        "UPDATE matrix_refused_prompt SET prompt = ? WHERE room_id = ? AND event_id = ?",
                        SavedFilesNote.keep(old, Quote.keep(old, words)),
                        edit.room().value(),
                        original.value()));
    }
}
