package ocbridge.common.turn;

import java.util.List;
import ocbridge.common.agent.Attachment;
import ocbridge.common.storage.Database;

/** The {@code turn_attachment} table. A file is kept only until the agent has its prompt, or while {@link RetryStore} keeps that. */
public record AttachmentStore(Database database) {
    /** One at a time, since an earlier release stored prompts with more than the heap can hold. */
    public List<Attachment> of(TurnId id) {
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

    public void add(Turn turn, Attachment attachment) {
        database.update(
                "INSERT INTO turn_attachment (turn_id, name, mime_type, data) VALUES (?, ?, ?, ?)",
                turn.id().value(),
                attachment.name(),
                attachment.mimeType(),
                attachment.data());
    }

    List<String> names(TurnId turn) {
        return database.list(
                row -> row.text("name"),
                "SELECT name FROM turn_attachment WHERE turn_id = ? ORDER BY id",
                turn.value());
    }

    void drop(TurnId turn) {
        database.update(
                "DELETE FROM turn_attachment a WHERE turn_id = ? AND NOT EXISTS (SELECT 1 FROM turn_retry WHERE turn_id = a.turn_id)",
                turn.value());
    }
}
