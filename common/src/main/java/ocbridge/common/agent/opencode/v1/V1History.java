package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.opencode.wire.HttpResult;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import org.jspecify.annotations.Nullable;

/** Reads a session's messages backwards, so that the cost follows the turn and not the whole conversation. */
final class V1History {
    // A plain turn is two messages.
    private static final int FIRST_PAGE = 2;
    private static final int LATER_PAGES = 25;

    private final OpenCodeHttp wire;

    V1History(OpenCodeHttp wire) {
        this.wire = wire;
    }

    /** That message and all that follow it, oldest first; empty if the session does not hold it. */
    Optional<List<JsonNode>> from(Session session, MessageId first) {
        // Asking for it by id comes before the long search, which therefore cannot miss one that was just stored.
        return search(session, first, FIRST_PAGE, false)
                .or(() -> wire.call("/session/{}/message/{}", session.id().value(), first.value())
                        .find()
                        .flatMap(stored -> search(session, first, LATER_PAGES, true)));
    }

    private Optional<List<JsonNode>> search(Session session, MessageId first, int pageSize, boolean toTheStart) {
        String id = session.id().value();
        Deque<JsonNode> messages = new ArrayDeque<>();
        String cursor = null;
        do {

            HttpResult answer = wire.call("/session/{}/message", id)
                    .query("limit", pageSize)
                    .query("before", cursor)
                    .exchange("GET", null);
            JsonNode page = answer.json();
            for (int i = page.size() - 1; i >= 0; i--) {
                messages.addFirst(page.get(i));
                if (V1Replies.idOf(page.get(i)).equals(first)) {
                    return Optional.of(List.copyOf(messages));
                }
            }

            cursor = answer.headers().get("X-Next-Cursor");
        } while (toTheStart && cursor != null);
        return Optional.empty();
    }

    /** A missing node if there is none. */
    JsonNode latest(Session session) {
        return wire.call("/session/{}/message", session.id().value())
                .query("limit", 1)
                .get()
                .path(0);
    }

    /** Pages are fetched as the stream is read. */
    Stream<JsonNode> newestFirst(Session session) {
        return newestFirst(session, LATER_PAGES);
    }

    /** @param expected how many will be read, so that the first page holds no more */
    Stream<JsonNode> newestFirst(Session session, int expected) {
        return Stream.iterate(
                        Optional.of(page(session, null, Math.min(expected, LATER_PAGES))),
                        Optional::isPresent,
                        page -> page.map(answer -> answer.headers().get("X-Next-Cursor"))
                                .map(cursor -> page(session, cursor, LATER_PAGES)))
                .map(page -> page.orElseThrow().json())
                .flatMap(page -> IntStream.rangeClosed(1, page.size()).mapToObj(back -> page.get(page.size() - back)));
    }

    private HttpResult page(Session session, @Nullable String cursor, int size) {
        return wire.call("/session/{}/message", session.id().value())
                .query("limit", size)
                .query("before", cursor)
                .exchange("GET", null);
    }

    /** Oldest first. */
    List<JsonNode> after(Session session, Instant mark) {
        Deque<JsonNode> messages = new ArrayDeque<>();
        newestFirst(session)
                .takeWhile(message -> Listings.created(message.path("info")).isAfter(mark))
                .forEachOrdered(messages::addFirst);
        return List.copyOf(messages);
    }

    JsonNode session(Session session) {
        return wire.call("/session/{}", session.id().value()).get();
    }

    Instant latestTime(Session session) {
        return Listings.created(latest(session).path("info"));
    }
}
