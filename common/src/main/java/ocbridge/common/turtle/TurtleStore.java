package ocbridge.common.turtle;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.settings.Secret;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Hashes;
import ocbridge.common.text.Json;
import ocbridge.common.turn.TurnId;
import org.jspecify.annotations.Nullable;

/** The {@code turtle} table. */
public record TurtleStore(Database database, InstantSource clock) {
    /** Run on a backup's copy, so that a restore moves no turtle. */
    public static final List<String> END_ALL_WORK = List.of(
            "DELETE FROM turtle_order",
            "UPDATE turtle SET conversation_id = NULL, turn_id = NULL WHERE turn_id IS NOT NULL");

    static final Retention RETENTION =
            new Retention("turtle", "heard_at", "r.conversation_id IS NULL", Duration.ofDays(30), 10_000);

    private static final int MAX_SEEN = 60;

    Optional<Turtle> find(long id) {
        return select("id = ?", id).stream().findFirst();
    }

    Optional<Turtle> find(String owner, String key) {
        return select("owner = ? AND key_hash = ?", owner, Hashes.sha256(key)).stream()
                .findFirst();
    }

    Optional<Turtle> withSecret(String secret) {
        return select("secret = ?", secret).stream().findFirst();
    }

    Optional<Turtle> heldBy(ConversationId conversation) {
        return select("conversation_id = ?", conversation.value()).stream().findFirst();
    }

    List<Turtle> servingOrHeld() {
        return select("serving OR conversation_id IS NOT NULL");
    }

    int countOf(String owner) {
        return database.count("FROM turtle WHERE owner = ?", owner);
    }

    Turtle add(String owner, String key) {
        return find(database.insert(
                        "INSERT INTO turtle (owner, key_hash, name, serving, secret, heard_at) VALUES (?, ?, '', FALSE, ?, ?)",
                        owner,
                        Hashes.sha256(key),
                        Secret.generate("ocm_").value(),
                        clock.instant()))
                .orElseThrow();
    }

    /** Most syncs bring no news, and write nothing. */
    void update(Turtle turtle, String name, boolean serving, @Nullable TurtleState state) {
        if (state != null && !state.equals(turtle.state())) {
            List<TurtleState.Block> around = state.placedBlocks();
            List<TurtleState.Block> seen = Stream.concat(
                            around.stream().filter(block -> !block.name().matches("|minecraft:air")),
                            turtle.seen().stream()
                                    .filter(old -> !old.position().equals(state.position())
                                            && around.stream()
                                                    .noneMatch(block ->
                                                            block.position().equals(old.position()))))
                    .limit(MAX_SEEN)
                    .toList();
            database.update(
                    "UPDATE turtle SET state = ?, seen_blocks = ? WHERE id = ?",
                    Json.write(state),
                    Json.write(seen),
                    turtle.id());
        }
        database.update(
                "UPDATE turtle SET name = ?, serving = ?, heard_at = ? WHERE id = ? AND (name <> ? OR serving <> ? OR heard_at < ?)",
                name,
                serving,
                clock.instant(),
                turtle.id(),
                name,
                serving,
                clock.instant().minus(Duration.ofDays(1)));
    }

    /** Above the turtle's own last, which is ahead of ours after a restore. */
    long nextNumber(long id, long last) {
        database.update("UPDATE turtle SET last_number = GREATEST(last_number, ?) + 1 WHERE id = ?", last, id);
        return database.list(row -> row.number("last_number"), "SELECT last_number FROM turtle WHERE id = ?", id)
                .get(0);
    }

    void hold(long id, ConversationId conversation, @Nullable TurnId turn) {
        database.update(
                "UPDATE turtle SET conversation_id = ?, turn_id = ? WHERE id = ?",
                conversation.value(),
                turn == null ? null : turn.value(),
                id);
    }

    void release(long id) {
        database.update("UPDATE turtle SET conversation_id = NULL, turn_id = NULL WHERE id = ?", id);
    }

    private List<Turtle> select(String condition, Object... arguments) {
        return database.list(TurtleStore::read, "SELECT * FROM turtle WHERE " + condition + " ORDER BY id", arguments);
    }

    private static Turtle read(Row row) {
        return new Turtle(
                row.number("id"),
                row.text("owner"),
                row.text("name"),
                row.flag("serving"),
                new Secret(row.text("secret")),
                row.optionalText("state")
                        .map(json -> Json.read(json, TurtleState.class))
                        .orElse(null),
                List.of(Json.read(row.text("seen_blocks"), TurtleState.Block[].class)),
                row.optionalText("conversation_id")
                        .map(id -> new ConversationId(Long.parseLong(id)))
                        .orElse(null),
                row.optionalText("turn_id")
                        .map(id -> new TurnId(Long.parseLong(id)))
                        .orElse(null));
    }
}
