package ocbridge.common.conversation;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ocbridge.common.opencode.Session;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;
import org.jspecify.annotations.Nullable;

/** The session table as the admin sees it. It reads the database alone, so it works with no daemon. */
public record SessionTable(Database database) {
    private static final int TURNS_SHOWN = 20;
    private static final String SELECT = """
            SELECT c.*,
              (SELECT MAX(t.state) FROM turn t WHERE t.conversation_id = c.id AND t.ended_at IS NULL) AS state,
              c.id IN (SELECT conversation_id FROM request WHERE closed_at IS NULL AND resolution IS NULL) AS asks
            FROM conversation c
            """;
    private static final String MATCHING = """
            SELECT id, last_used_at FROM conversation WHERE id >= ? AND id < ?
              AND POSITION(? IN LOWER(CONCAT_WS(' ', kind, label, address, session_id, used_model))) > 0""";

    /** A search reads every row, so it lets prompts have the database in between. */
    private static final int IDS_AT_ONCE = 2000;

    private record Match(long id, Instant lastUsed) {}

    /**
     * The fields are public names, in {@code sessions --json} and {@code GET /api/sessions}.
     *
     * @param state {@code idle}, {@code queued}, {@code running}, or {@code waiting} for a person
     * @param model the one that last answered, or else the one chosen
     * @param lastUsedAt ISO 8601, in UTC
     */
    public record Entry(
            long id,
            String kind,
            String address,
            String name,
            @Nullable String sessionId,
            String state,
            @Nullable String model,
            int turns,
            double cost,
            String lastUsedAt) {}

    /** @param turns the latest, newest first */
    public record Details(Entry conversation, @Nullable String directory, List<PastTurn> turns) {}

    public record PastTurn(
            long id,
            String state,
            @Nullable String failure,
            double cost,
            String createdAt,
            @Nullable String endedAt) {}

    /** The most recently used first. An empty search matches all. */
    public List<Entry> entries(String search, int limit, int offset) {
        if (search.isBlank()) {
            return database.list(
                    SessionTable::read, SELECT + "ORDER BY c.last_used_at DESC LIMIT ? OFFSET ?", limit, offset);
        }
        return matches(search.strip().toLowerCase(Locale.ROOT)).stream()
                .sorted(Comparator.comparing(Match::lastUsed).reversed())
                .skip(offset)
                .limit(limit)
                .flatMap(match -> database.find(SessionTable::read, SELECT + "WHERE c.id = ?", match.id()).stream())
                .toList();
    }

    private List<Match> matches(String search) {
        List<Match> matches = new ArrayList<>();
        for (Optional<Long> from = firstIdFrom(0); from.isPresent(); from = firstIdFrom(from.get() + IDS_AT_ONCE)) {
            matches.addAll(database.list(
                    row -> new Match(row.number("id"), row.instant("last_used_at")),
                    MATCHING,
                    from.get(),
                    from.get() + IDS_AT_ONCE,
                    search));
        }
        return matches;
    }

    private Optional<Long> firstIdFrom(long least) {
        return database.find(
                row -> row.number("id"), "SELECT id FROM conversation WHERE id >= ? ORDER BY id LIMIT 1", least);
    }

    public Optional<Details> details(ConversationId id) {
        return database.transaction(db -> {
            List<PastTurn> turns = db.list(
                    SessionTable::readTurn,
                    "SELECT id, state, failure, cost, created_at, ended_at FROM turn WHERE conversation_id = ? ORDER BY id DESC LIMIT ?",
                    id.value(),
                    TURNS_SHOWN);
            return db.find(
                    row -> new Details(read(row), row.optionalText("directory").orElse(null), turns),
                    SELECT + "WHERE c.id = ?",
                    id.value());
        });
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
                row.flag("asks") ? "waiting" : state,
                row.optionalText("used_model")
                        .or(() -> row.optionalText("model"))
                        .orElse(null),
                conversation.turns(),
                conversation.cost(),
                toSecond(conversation.lastUsed()));
    }

    private static PastTurn readTurn(Row row) {
        return new PastTurn(
                row.number("id"),
                row.text("state").toLowerCase(Locale.ROOT),
                row.optionalText("failure")
                        .map(kind -> kind.toLowerCase(Locale.ROOT))
                        .orElse(null),
                row.decimal("cost"),
                toSecond(row.instant("created_at")),
                row.optionalInstant("ended_at").map(SessionTable::toSecond).orElse(null));
    }

    private static String toSecond(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
