package ocbridge.common.conversation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import ocbridge.common.phrase.Language;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;
import ocbridge.common.text.SearchQuery;

/** Lists and searches the {@code conversation} table, the most recently used first. */
public record ConversationSearch(Database database) {
    private static final String BATCH = """
            SELECT c.id, last_used_at, c.kind, owner, label, COALESCE(used_model, model, '') AS shown_model,
              CONCAT_WS(' ', c.kind, label, c.address, c.session_id, used_model) AS ids, CONCAT_WS(' ', title, topic) AS subject
            FROM conversation c LEFT JOIN session_note n ON n.session_id = c.session_id WHERE c.id >= ? AND c.id < ?""";

    /** A search reads every row, so it lets prompts have the database in between. */
    private static final int BATCH_SIZE = 2000;

    public record Found(ConversationId id, SearchQuery.Match match, Instant lastUsed) {}

    public List<Conversation> latest(int limit, int offset) {
        return database.list(
                ConversationStore::read,
                "SELECT * FROM conversation ORDER BY last_used_at DESC LIMIT ? OFFSET ?",
                limit,
                offset);
    }

    public int count() {
        return database.count("FROM conversation");
    }

    /** @param tokenNames gives the name of a turtle's token, from its owner */
    public List<Found> find(
            SearchQuery query, Function<ConversationId, ConversationState> states, UnaryOperator<String> tokenNames) {
        Function<Row, Optional<Found>> matcher = row -> {
            ConversationId id = new ConversationId(row.number("id"));
            String description = describe(row, id, states.apply(id), tokenNames);
            SearchQuery.Match match = query.match(row.text("label"), description, row.text("ids"));
            return match == SearchQuery.Match.NONE
                    ? Optional.empty()
                    : Optional.of(new Found(id, match, row.instant("last_used_at")));
        };
        List<Found> found = new ArrayList<>();
        for (Optional<Long> from = firstIdFrom(0); from.isPresent(); from = firstIdFrom(from.get() + BATCH_SIZE)) {
            database.list(matcher, BATCH, from.get(), from.get() + BATCH_SIZE)
                    .forEach(match -> match.ifPresent(found::add));
        }
        found.sort(Comparator.comparing(Found::lastUsed).reversed());
        return found;
    }

    /** What the table shows beside the name, in both languages, and the session's title and first prompt. */
    private static String describe(
            Row row, ConversationId id, ConversationState state, UnaryOperator<String> tokenNames) {
        Conversation.Kind kind = Conversation.Kind.valueOf(row.text("kind"));
        return String.join(
                " ",
                "#" + id.value(),
                kind.in(Language.EN),
                kind.in(Language.FR),
                state.in(Language.EN),
                state.in(Language.FR),
                kind == Conversation.Kind.TURTLE ? "token jeton " + tokenNames.apply(row.text("owner")) : "",
                row.text("shown_model"),
                row.text("subject"));
    }

    private Optional<Long> firstIdFrom(long least) {
        return database.find(
                row -> row.number("id"), "SELECT id FROM conversation WHERE id >= ? ORDER BY id LIMIT 1", least);
    }
}
