package ocbridge.common.turn;

import java.util.List;
import ocbridge.common.agent.Attachment;
import ocbridge.common.storage.Database;

/** The {@code turn_attachment} table. A file is kept only until the agent has its prompt. */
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

    void drop(Turn turn) {
        database.update(
                "DELETE FROM turn_attachment WHERE turn_id = ?", turn.id().value());
    }
}
