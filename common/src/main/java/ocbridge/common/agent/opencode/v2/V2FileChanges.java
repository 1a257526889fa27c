package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.MessageParts;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.text.Json;

record V2FileChanges(OpenCodeHttp wire, V2History history) implements FileChanges {
    @Override
    public List<Prompt> lastPrompts(Session session, int count) {
        return Listings.lastStanding(
                history.newestFirst(session, "user")
                        .map(row -> new Prompt(
                                new MessageId(row.path("id").asText()),
                                row.path("text").asText(),
                                Listings.created(row))),
                history.session(session),
                count);
    }

    @Override
    public Work workSince(Session session, Instant since) {
        List<JsonNode> steps = history.newestFirst(session, "assistant")
                .takeWhile(row -> Listings.endedSince(row, since))
                .toList();
        return new Work(
                steps.stream()
                        .flatMap(row -> Json.strings(row.at("/snapshot/files")).stream())
                        .collect(Collectors.toSet()),
                steps.stream().anyMatch(row -> MessageParts.commits(row.path("content"))));
    }

    @Override
    public Optional<Undone> undone(Session session) {
        JsonNode stored = history.session(session);
        return Listings.undone(stored, stored.at("/revert/files").findValuesAsText("file")::contains);
    }

    @Override
    public List<Change> changes(Session session, MessageId prompt) {
        return Listings.changes(wire.call("/api/session/{}/diff", session.id().value())
                .query("from", prompt.value())
                .query("context", 3)
                .get()
                .path("data"));
    }

    @Override
    public void undo(Session session, MessageId prompt) {
        wire.call("/api/session/{}/revert/stage", session.id().value())
                .post(Json.object().put("messageID", prompt.value()));
    }

    @Override
    public void redo(Session session) {
        wire.call("/api/session/{}/revert", session.id().value())
                .exchange("DELETE", null)
                .json();
    }
}
