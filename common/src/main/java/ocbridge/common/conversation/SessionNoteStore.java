package ocbridge.common.conversation;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.SessionId;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** The {@code session_note} table. */
public record SessionNoteStore(Database database, InstantSource clock) {
    /** By number alone: a session that lost its note would count as begun at the desk. */
    public static final Retention RETENTION =
            new Retention("session_note", "noted_at", "TRUE", Duration.ofDays(36_500), 100_000);

    private static final int MAX_TOPIC = 500;

    public Optional<SessionNote> find(SessionId session) {
        return database.find(
                row -> new SessionNote(
                        row.optionalText("kind").map(Conversation.Kind::valueOf).orElse(null),
                        row.text("address"),
                        row.optionalText("topic").orElse(null),
                        Arrays.stream(row.text("audience").split(" "))
                                .filter(id -> !id.isEmpty())
                                .collect(Collectors.toSet())),
                "SELECT * FROM session_note WHERE session_id = ?",
                session.value());
    }

    /** For a session that a conversation has made. */
    public void add(SessionId session, Conversation maker) {
        addIfMissing(session, maker.kind(), maker.address());
    }

    public void setTopic(SessionId session, String firstPrompt) {
        set(session, "topic", Texts.oneLine(Texts.head(firstPrompt, 2 * MAX_TOPIC), MAX_TOPIC));
    }

    public void setTitle(SessionId session, String title) {
        set(session, "title", title);
    }

    /** Writes only if one of them is new. A session that has moved to another room is no longer for the earlier one's people. */
    public void addAudience(SessionId session, Conversation holder, Set<String> people) {
        database.atomically(() -> find(session).ifPresent(note -> {
            boolean hasMoved = !note.address().equals(holder.address());
            if (hasMoved) {
                set(session, "address", holder.address());
            }
            if (hasMoved || !note.audience().containsAll(people)) {
                set(
                        session,
                        "audience",
                        Stream.concat(hasMoved ? Stream.empty() : note.audience().stream(), people.stream())
                                .distinct()
                                .collect(Collectors.joining(" ")));
            }
        }));
    }

    private void set(SessionId session, String column, String value) {
        database.atomically(() -> {
            addIfMissing(session, null, "");
            database.update("UPDATE session_note SET " + column + " = ? WHERE session_id = ?", value, session.value());
        });
    }

    private void addIfMissing(SessionId session, Conversation.@Nullable Kind kind, String address) {
        database.atomically(() -> {
            if (find(session).isEmpty()) {
                database.update(
                        "INSERT INTO session_note (session_id, kind, address, noted_at) VALUES (?, ?, ?, ?)",
                        session.value(),
                        kind,
                        address,
                        clock.instant());
            }
        });
    }
}
