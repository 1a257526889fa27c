package ocbridge.common.turn;

import java.util.List;
import java.util.Set;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;

/** The {@code turn_retry} table. A room's message stays in its room, but the admin's prompt has no other copy. */
public record RetryStore(Database database) {
    private static final int MAX_FAILED = 10;

    /** After these the prompt was answered, was refused on purpose, or may still be running. */
    private static final Set<Failure.Kind> NOT_RETRIED = Set.of(
            Failure.Kind.CUT_SHORT,
            Failure.Kind.TOOL_DENIED,
            Failure.Kind.DECISION_REFUSED,
            Failure.Kind.STOP_UNCONFIRMED);

    /** The left join makes H2 start from this table, which is small. */
    private static final String FAILED = """
            FROM turn_retry r LEFT JOIN turn t ON t.id = r.turn_id
            WHERE t.conversation_id = ? AND r.detail IS NOT NULL
            """;

    /** A prompt that the agent has is in the session's history, so a later turn makes our copy needless. */
    private static final String OUTDATED = """
            (t.confirmed AND EXISTS (
                SELECT 1 FROM turn later WHERE later.conversation_id = t.conversation_id AND later.id > t.id))""";

    /** Keeps the prompt of a new turn, if it is the admin's. */
    public void keep(Turn turn, String prompt) {
        if (!isKept(turn)) {
            return;
        }
        dropFailed(turn.conversation(), "AND " + OUTDATED);
        dropFailed(turn.conversation(), "ORDER BY r.turn_id DESC OFFSET %d ROWS".formatted(MAX_FAILED - 1));
        database.update(
                "INSERT INTO turn_retry (turn_id, prompt) VALUES (?, ?)",
                turn.id().value(),
                prompt);
    }

    private void dropFailed(ConversationId conversation, String which) {
        database.list(
                        row -> new TurnId(row.number("turn_id")),
                        "SELECT r.turn_id " + FAILED + which,
                        conversation.value())
                .forEach(this::drop);
    }

    void settle(Turn turn, Outcome outcome) {
        if (!isKept(turn)) {
            return;
        }
        if (outcome instanceof Outcome.Failed failed
                && !turn.stopRequested()
                && !NOT_RETRIED.contains(failed.failure().kind())) {
            database.update(
                    "UPDATE turn_retry SET detail = ? WHERE turn_id = ?",
                    failed.failure().detail(),
                    turn.id().value());
        } else {
            drop(turn.id());
        }
    }

    /** Oldest first. */
    public List<FailedPrompt> failed(ConversationId conversation) {
        return database.list(
                this::read,
                "SELECT r.turn_id, r.prompt, r.detail, t.task, t.failure, t.session_id " + FAILED + "AND NOT "
                        + OUTDATED + " ORDER BY r.turn_id",
                conversation.value());
    }

    public void drop(TurnId turn) {
        database.atomically(() -> {
            database.update("DELETE FROM turn_retry WHERE turn_id = ?", turn.value());
            new AttachmentStore(database).drop(turn);
        });
    }

    private static boolean isKept(Turn turn) {
        return Actor.ADMIN.equals(turn.actor())
                && (turn.task() == Turn.Task.PROMPT || turn.task() == Turn.Task.COMMAND);
    }

    private FailedPrompt read(Row row) {
        TurnId turn = new TurnId(row.number("turn_id"));
        return new FailedPrompt(
                turn,
                Turn.Task.valueOf(row.text("task")),
                row.text("prompt"),
                new AttachmentStore(database).names(turn),
                new Failure(Failure.Kind.valueOf(row.text("failure")), row.text("detail")),
                row.optionalText("session_id").isPresent());
    }
}
