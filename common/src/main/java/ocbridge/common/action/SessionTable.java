package ocbridge.common.action;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Session;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationSearch;
import ocbridge.common.conversation.ConversationState;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestStore;
import ocbridge.common.storage.Database;
import ocbridge.common.text.SearchQuery;
import ocbridge.common.token.TurtleTokens;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;

/** The session table as the admin sees it. It uses the database alone, so it works with no daemon. */
public final class SessionTable {
    private static final int LATEST_SHOWN = 20;

    /**
     * The fields are public names, in {@code sessions --json} and {@code GET /api/sessions}.
     *
     * @param state {@code idle}, {@code queued}, {@code running}, or {@code waiting} for a person
     * @param model the one that last answered, or else the one chosen
     * @param lastUsedAt ISO 8601, in UTC
     * @param token the name of the token that a turtle used
     * @param backend null until the conversation is placed on one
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
            String lastUsedAt,
            @Nullable String token,
            @Nullable String backend) {
        /** Lists name only these, so that they stay as short with one backend as they can be. */
        public Optional<String> furtherBackend() {
            return Optional.ofNullable(backend).filter(name -> !name.equals(BackendName.OPENCODE.value()));
        }
    }

    /** The counts are of the whole table. {@code running} includes what is queued. */
    public record Page(List<Entry> rows, int number, boolean hasMore, int waiting, int running) {}

    /** The latest turns and decisions, newest first. */
    public record Details(
            Entry conversation, @Nullable String directory, List<PastTurn> turns, List<PastDecision> decisions) {}

    /** @param promptedBy null if nobody prompted, or an earlier release did not record it */
    public record PastTurn(
            long id,
            String state,
            @Nullable String failure,
            double cost,
            String createdAt,
            @Nullable String endedAt,
            @Nullable String promptedBy) {}

    /**
     * @param kind {@code permission} or {@code question}
     * @param decidedBy null for a timeout, or if an earlier release did not record it
     */
    public record PastDecision(
            int number,
            String kind,
            String resolution,
            @Nullable String decidedBy,
            String askedAt) {}

    /** What a listing reads once for all its rows. */
    private record Snapshot(Map<ConversationId, ConversationState> busy, UnaryOperator<String> tokenNames) {
        ConversationState state(ConversationId id) {
            return busy.getOrDefault(id, ConversationState.IDLE);
        }

        List<Entry> entries(List<Conversation> found) {
            return found.stream()
                    .map(conversation -> entry(conversation, state(conversation.id()), tokenNames))
                    .toList();
        }
    }

    private final Database database;
    private final ConversationSearch searching;
    private final TurtleTokens tokens;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final RequestStore requests;

    public SessionTable(Database database, InstantSource clock) {
        this.database = database;
        searching = new ConversationSearch(database);
        tokens = new TurtleTokens(database);
        conversations = new ConversationStore(database, clock);
        turns = new TurnStore(database, clock);
        requests = new RequestStore(database, clock);
    }

    /** The most recently used first. An empty search matches all. */
    public List<Entry> entries(String search, int limit, int offset) {
        SearchQuery query = new SearchQuery(search);
        Snapshot now = snapshot();
        return now.entries(
                query.isEmpty()
                        ? searching.latest(limit, offset)
                        : read(find(query, now).skip(offset).limit(limit).map(ConversationSearch.Found::id)));
    }

    /**
     * With a search, the best matches come first. Without one, every page begins with all that is not idle.
     *
     * @param number from 1. One past the end gives the last page
     */
    public Page page(String search, int number, int size) {
        SearchQuery query = new SearchQuery(search);
        Snapshot now = snapshot();
        List<ConversationId> matches = query.isEmpty()
                ? List.of()
                : find(query, now)
                        .sorted(Comparator.comparing(ConversationSearch.Found::match)
                                .thenComparing(found -> now.state(found.id())))
                        .map(ConversationSearch.Found::id)
                        .toList();
        int last = ((query.isEmpty() ? searching.count() : matches.size()) - 1) / size + 1;
        int shown = Math.max(1, Math.min(number, last));
        int offset = (shown - 1) * size;
        List<Conversation> rows = query.isEmpty()
                ? withBusyFirst(searching.latest(size, offset), now)
                : read(matches.stream().skip(offset).limit(size));
        int waiting = Collections.frequency(now.busy().values(), ConversationState.WAITING);
        return new Page(
                now.entries(rows), shown, shown < last, waiting, now.busy().size() - waiting);
    }

    private List<Conversation> withBusyFirst(List<Conversation> latest, Snapshot now) {
        return Stream.concat(
                        read(now.busy().keySet().stream()).stream()
                                .sorted(Comparator.comparing(Conversation::lastUsed)
                                        .reversed()),
                        latest.stream().filter(found -> !now.busy().containsKey(found.id())))
                .sorted(Comparator.comparing(found -> now.state(found.id())))
                .toList();
    }

    private Stream<ConversationSearch.Found> find(SearchQuery query, Snapshot now) {
        return searching.find(query, now::state, now.tokenNames()).stream();
    }

    private List<Conversation> read(Stream<ConversationId> ids) {
        return ids.flatMap(id -> conversations.find(id).stream()).toList();
    }

    private Snapshot snapshot() {
        return database.transaction(db -> {
            Map<ConversationId, ConversationState> busy = new HashMap<>();
            turns.heads().forEach(head -> busy.put(head.conversation(), stateOf(head)));
            requests.conversationsWithOpenRequests().forEach(id -> busy.put(id, ConversationState.WAITING));
            return new Snapshot(busy, tokens.names());
        });
    }

    private ConversationState stateOf(ConversationId id) {
        return requests.open(id).isEmpty()
                ? turns.unfinished(id).stream()
                        .findFirst()
                        .map(SessionTable::stateOf)
                        .orElse(ConversationState.IDLE)
                : ConversationState.WAITING;
    }

    private static ConversationState stateOf(Turn head) {
        return head.state() == Turn.State.SUBMITTED ? ConversationState.RUNNING : ConversationState.QUEUED;
    }

    public Optional<Details> details(ConversationId id) {
        return database.transaction(db -> conversations
                .find(id)
                .map(conversation -> new Details(
                        entry(conversation, stateOf(id), tokens.names()),
                        Optional.ofNullable(conversation.session())
                                .map(Session::directory)
                                .orElse(null),
                        turns.latest(id, LATEST_SHOWN).stream()
                                .map(SessionTable::describe)
                                .toList(),
                        requests.latestDecisions(id, LATEST_SHOWN).stream()
                                .map(SessionTable::describe)
                                .toList())));
    }

    /** False if a turn, a request or a background job is unfinished. Nobody is told: {@link Stopping#forget} does that. */
    public boolean deleteIfIdle(ConversationId id) {
        return database.transaction(db -> turns.unfinished(id).isEmpty()
                && requests.unclosed(id).isEmpty()
                && conversations.deleteUnlessAwaiting(id));
    }

    private static Entry entry(Conversation conversation, ConversationState state, UnaryOperator<String> tokenNames) {
        Session session = conversation.session();
        return new Entry(
                conversation.id().value(),
                conversation.kind().wireName(),
                conversation.address(),
                conversation.name(),
                session == null ? null : session.id().value(),
                state.wireName(),
                conversation.usedModel() == null
                        ? Objects.toString(conversation.choices().model(), null)
                        : conversation.usedModel(),
                conversation.turns(),
                conversation.cost(),
                toSecond(conversation.lastUsed()),
                conversation.kind() == Conversation.Kind.TURTLE ? tokenNames.apply(conversation.owner()) : null,
                conversation.backend().map(BackendName::value).orElse(null));
    }

    private static PastTurn describe(Turn turn) {
        return new PastTurn(
                turn.id().value(),
                lowerCase(turn.state().name()),
                turn.failure() == null ? null : lowerCase(turn.failure().name()),
                turn.cost(),
                toSecond(turn.createdAt()),
                turn.endedAt() == null ? null : toSecond(turn.endedAt()),
                label(turn.actor()));
    }

    private static PastDecision describe(RequestStore.Decision decision) {
        boolean withdrawn =
                decision.actor() != null && decision.resolution().equals(Request.Resolution.CANCELLED.name());
        return new PastDecision(
                decision.number(),
                decision.isPermission() ? "permission" : "question",
                withdrawn ? "allowed_then_cancelled" : lowerCase(decision.resolution()),
                label(decision.actor()),
                toSecond(decision.askedAt()));
    }

    private static @Nullable String label(@Nullable Actor actor) {
        return actor == null ? null : actor.label();
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static String toSecond(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
