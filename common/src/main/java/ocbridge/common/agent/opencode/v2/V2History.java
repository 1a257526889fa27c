package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

/** Reads a session's messages backwards, so that the cost follows the turn and not the whole conversation. */
final class V2History {
    // A plain turn is three rows: the prompt, the answer and "idle".
    private static final int FIRST_PAGE = 3;
    private static final int LATER_PAGES = 25;

    private final OpenCodeHttp wire;

    V2History(OpenCodeHttp wire) {
        this.wire = wire;
    }

    /** That message and all that follow it, oldest first; empty if the session does not hold it. */
    Optional<List<JsonNode>> from(Session session, MessageId first) {
        String id = session.id().value();
        Deque<JsonNode> rows = new ArrayDeque<>();
        JsonNode page = wire.call("/api/session/{}/message", id)
                .query("limit", FIRST_PAGE)
                .get();
        for (boolean firstPage = true; !page.path("data").isEmpty(); firstPage = false) {
            for (JsonNode row : page.path("data")) {
                rows.addFirst(row);
                if (row.path("id").asText().equals(first.value())) {
                    return Optional.of(List.copyOf(rows));
                }
            }
            JsonNode cursor = page.at("/cursor/next");
            if (!cursor.isTextual()
                    || (firstPage
                            && wire.call("/api/session/{}/message/{}", id, first.value())
                                    .find()
                                    .isEmpty())) {
                break;
            }
            page = wire.call("/api/session/{}/message", id)
                    .query("limit", LATER_PAGES)
                    .query("cursor", cursor.asText())
                    .get();
        }
        return Optional.empty();
    }

    /** A missing node if there is none. */
    JsonNode latest(Session session) {
        return wire.call("/api/session/{}/message", session.id().value())
                .query("limit", 1)
                .get()
                .at("/data/0");
    }

    /** Pages are fetched as the stream is read. A null type gives every row. */
    Stream<JsonNode> newestFirst(Session session, @Nullable String type) {
        return newestFirst(session, type, LATER_PAGES);
    }

    /** @param expected how many will be read, so that the first page holds no more */
    Stream<JsonNode> newestFirst(Session session, @Nullable String type, int expected) {
        return Stream.iterate(
                        page(session, type, null, Math.min(expected, LATER_PAGES)),
                        page -> !page.path("data").isEmpty(),
                        page -> Json.text(page.at("/cursor/next"))
                                .map(cursor -> page(session, type, cursor, LATER_PAGES))
                                .orElseGet(Json.MAPPER::missingNode))
                .flatMap(page -> page.path("data").valueStream());
    }

    private JsonNode page(Session session, @Nullable String type, @Nullable String cursor, int size) {
        return wire.call("/api/session/{}/message", session.id().value())
                .query("limit", size)
                .query("type", type)
                .query("cursor", cursor)
                .get();
    }

    /** Oldest first. */
    List<JsonNode> after(Session session, Instant mark) {
        Deque<JsonNode> rows = new ArrayDeque<>();
        newestFirst(session, null)
                .takeWhile(row -> Listings.created(row).isAfter(mark))
                .forEachOrdered(rows::addFirst);
        return List.copyOf(rows);
    }

    JsonNode session(Session session) {
        return wire.call("/api/session/{}", session.id().value()).get().path("data");
    }
}
