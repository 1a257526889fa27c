package ocbridge.common.action;

import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Session;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationSearch;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestStore;
import ocbridge.common.storage.Database;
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

    private final Database database;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final RequestStore requests;

    public SessionTable(Database database, InstantSource clock) {
        this.database = database;
        conversations = new ConversationStore(database, clock);
        turns = new TurnStore(database, clock);
        requests = new RequestStore(database, clock);
    }

    /** The most recently used first. An empty search matches all. */
    public List<Entry> entries(String search, int limit, int offset) {
        List<Conversation> found = new ConversationSearch(database).find(search, limit, offset);
        Map<ConversationId, Turn> heads =
                turns.heads().stream().collect(Collectors.toMap(Turn::conversation, turn -> turn));
        Set<ConversationId> asking = requests.conversationsWithOpenRequests();
        return found.stream()
                .map(conversation ->
                        entry(conversation, heads.get(conversation.id()), asking.contains(conversation.id())))
                .toList();
    }

    public Optional<Details> details(ConversationId id) {
        return database.transaction(db -> conversations
                .find(id)
                .map(conversation -> new Details(
                        entry(
                                conversation,
                                turns.unfinished(id).stream().findFirst().orElse(null),
                                !requests.open(id).isEmpty()),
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

    private static Entry entry(Conversation conversation, @Nullable Turn head, boolean asks) {
        Session session = conversation.session();
        String state = Optional.ofNullable(head)
                .map(turn -> turn.state() == Turn.State.SUBMITTED ? "running" : "queued")
                .orElse("idle");
        return new Entry(
                conversation.id().value(),
                conversation.kind().wireName(),
                conversation.address(),
                conversation.name(),
                session == null ? null : session.id().value(),
                asks ? "waiting" : state,
                conversation.usedModel() == null
                        ? Objects.toString(conversation.choices().model(), null)
                        : conversation.usedModel(),
                conversation.turns(),
                conversation.cost(),
                toSecond(conversation.lastUsed()));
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
