package ocbridge.common.schedule;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Json;

/** The {@code routine} table. */
public record RoutineStore(Database database) {
    /** For a backup's copy, whose routines may have run since it was made. */
    public static final List<String> END_ALL_WORK = List.of("UPDATE routine SET paused = TRUE");

    List<Routine> all() {
        return select("TRUE ORDER BY conversation_id, number");
    }

    List<Routine> of(ConversationId conversation) {
        return select("conversation_id = ? ORDER BY number", conversation.value());
    }

    Optional<Routine> find(long id) {
        return select("id = ?", id).stream().findFirst();
    }

    Optional<Routine> thatRan(String source) {
        return select("last_source = ?", source).stream().findFirst();
    }

    List<Routine> due(Instant now) {
        return select("paused = FALSE AND next_at <= ? ORDER BY next_at, id", now);
    }

    Optional<Instant> earliest() {
        return database.find(
                row -> row.instant("next_at"),
                "SELECT next_at FROM routine WHERE paused = FALSE ORDER BY paused, next_at LIMIT 1");
    }

    int count() {
        return database.count("FROM routine");
    }

    Routine add(ConversationId conversation, Actor author, Schedule schedule) {
        int number =
                1 + of(conversation).stream().mapToInt(Routine::number).max().orElse(0);
        return find(database.insert(
                        "INSERT INTO routine (conversation_id, number, actor_kind, actor_name, recurrence, prompt, next_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
                        conversation.value(),
                        number,
                        author.kind(),
                        author.name(),
                        Json.write(schedule.recurrence()),
                        schedule.prompt(),
                        schedule.first()))
                .orElseThrow();
    }

    void setNext(Routine routine, Instant next) {
        database.update("UPDATE routine SET next_at = ? WHERE id = ?", next, routine.id());
    }

    void setLastSource(Routine routine, String source) {
        database.update("UPDATE routine SET last_source = ? WHERE id = ?", source, routine.id());
    }

    void setFailures(Routine routine, int failures) {
        database.update("UPDATE routine SET failures = ? WHERE id = ?", failures, routine.id());
    }

    void setPaused(Routine routine, boolean paused) {
        database.update("UPDATE routine SET paused = ? WHERE id = ?", paused, routine.id());
    }

    void delete(Routine routine) {
        database.update("DELETE FROM routine WHERE id = ?", routine.id());
    }

    private List<Routine> select(String condition, Object... arguments) {
        return database.list(
                row -> new Routine(
                        row.number("id"),
                        new ConversationId(row.number("conversation_id")),
                        row.integer("number"),
                        Actor.read(row).orElseThrow(),
                        Json.read(row.text("recurrence"), Recurrence.class),
                        row.text("prompt"),
                        row.instant("next_at"),
                        row.flag("paused"),
                        row.integer("failures"),
                        row.optionalText("last_source").orElse(null)),
                "SELECT * FROM routine WHERE " + condition,
                arguments);
    }
}
