package ocbridge.common.conversation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ocbridge.common.storage.Database;

/** Pages through the {@code conversation} table, the most recently used first. */
public record ConversationSearch(Database database) {
    private static final String MATCHING = """
            SELECT id, last_used_at FROM conversation WHERE id >= ? AND id < ?
              AND POSITION(? IN LOWER(CONCAT_WS(' ', kind, label, address, session_id, used_model))) > 0""";

    /** A search reads every row, so it lets prompts have the database in between. */
    private static final int BATCH_SIZE = 2000;

    private record Match(long id, Instant lastUsed) {}

    /** An empty search matches all. */
    public List<Conversation> find(String search, int limit, int offset) {
        if (search.isBlank()) {
            return database.list(
                    ConversationStore::read,
                    "SELECT * FROM conversation ORDER BY last_used_at DESC LIMIT ? OFFSET ?",
                    limit,
                    offset);
        }
        return matches(search.strip().toLowerCase(Locale.ROOT)).stream()
                .sorted(Comparator.comparing(Match::lastUsed).reversed())
                .skip(offset)
                .limit(limit)
                .flatMap(match ->
                        database
                                .find(ConversationStore::read, "SELECT * FROM conversation WHERE id = ?", match.id())
                                .stream())
                .toList();
    }

    private List<Match> matches(String search) {
        List<Match> matches = new ArrayList<>();
        for (Optional<Long> from = firstIdFrom(0); from.isPresent(); from = firstIdFrom(from.get() + BATCH_SIZE)) {
            matches.addAll(database.list(
                    row -> new Match(row.number("id"), row.instant("last_used_at")),
                    MATCHING,
                    from.get(),
                    from.get() + BATCH_SIZE,
                    search));
        }
        return matches;
    }

    private Optional<Long> firstIdFrom(long least) {
        return database.find(
                row -> row.number("id"), "SELECT id FROM conversation WHERE id >= ? ORDER BY id LIMIT 1", least);
    }
}
