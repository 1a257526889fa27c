package ocbridge.common.conversation;

import java.util.List;
import ocbridge.common.opencode.Session;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;
import org.jspecify.annotations.Nullable;

/** The session table as the admin sees it. It reads the database alone, so it works with no daemon. */
public final class SessionTable {
    /**
     * The fields are public names, in {@code sessions --json} and {@code GET /api/sessions}.
     *
     * @param state {@code idle}, {@code queued} or {@code running}
     * @param lastUsedAt ISO 8601, in UTC
     */
    public record Entry(
            long id,
            String kind,
            String address,
            String name,
            @Nullable String sessionId,
            String state,
            int turns,
            double cost,
            String lastUsedAt) {}

    private final Database database;

    public SessionTable(Database database) {
        this.database = database;
    }

    /** The most recently used first. */
    public List<Entry> entries() {
        return database.list(SessionTable::read, """
                SELECT c.*, (SELECT MAX(t.state) FROM turn t WHERE t.conversation_id = c.id AND t.ended_at IS NULL) AS state
                FROM conversation c ORDER BY c.last_used_at DESC""");
    }

    private static Entry read(Row row) {
        Conversation conversation = Conversations.read(row);
        Session session = conversation.session();
        String state = row.optionalText("state")
                .map(unfinished -> unfinished.equals("SUBMITTED") ? "running" : "queued")
                .orElse("idle");
        return new Entry(
                conversation.id().value(),
                conversation.kind().wireName(),
                conversation.address(),
                conversation.name(),
                session == null ? null : session.id().value(),
                state,
                conversation.turns(),
                conversation.cost(),
                conversation
                        .lastUsed()
                        .truncatedTo(java.time.temporal.ChronoUnit.SECONDS)
                        .toString());
    }
}
