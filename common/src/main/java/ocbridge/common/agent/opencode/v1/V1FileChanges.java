package ocbridge.common.agent.opencode.v1;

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

record V1FileChanges(OpenCodeHttp wire, V1History history) implements FileChanges {
    @Override
    public List<Prompt> lastPrompts(Session session, int count) {
        return Listings.lastStanding(
                history.newestFirst(session)
                        .filter(V1FileChanges::isPrompt)
                        .map(message -> new Prompt(
                                V1Replies.idOf(message),
                                MessageParts.texts(message.path("parts")).stream()
                                        .findFirst()
                                        .orElse(""),
                                Listings.created(message.path("info")))),
                history.session(session),
                count);
    }

    /** OpenCode adds user messages of its own, to compact and to go on afterwards. */
    private static boolean isPrompt(JsonNode message) {
        return V1Replies.isFromUser(message)
                && message.path("parts")
                        .valueStream()
                        .anyMatch(part -> !part.path("synthetic").asBoolean()
                                && !part.path("type").asText().equals("compaction"));
    }

    @Override
    public Work workSince(Session session, Instant since) {
        List<JsonNode> steps = history.newestFirst(session)
                .filter(message -> !V1Replies.isFromUser(message))
                .takeWhile(message -> Listings.endedSince(message.path("info"), since))
                .map(message -> message.path("parts"))
                .toList();
        String folder = session.directory() + "/";
        return new Work(
                steps.stream()
                        .flatMap(parts -> MessageParts.ofType(parts, "patch"))
                        .flatMap(patch -> Json.strings(patch.path("files")).stream())
                        .map(file -> file.startsWith(folder) ? file.substring(folder.length()) : file)
                        .collect(Collectors.toSet()),
                steps.stream().anyMatch(MessageParts::commits));
    }

    /** v1 restores the whole folder, not only the files that it undid. */
    @Override
    public Optional<Undone> undone(Session session) {
        return Listings.undone(history.session(session), any -> true);
    }

    @Override
    public List<Change> changes(Session session, MessageId prompt) {
        return Listings.changes(wire.call("/session/{}/diff", session.id().value())
                .query("messageID", prompt.value())
                .get());
    }

    @Override
    public void undo(Session session, MessageId prompt) {
        wire.call("/session/{}/revert", session.id().value()).post(Json.object().put("messageID", prompt.value()));
    }

    @Override
    public void redo(Session session) {
        wire.call("/session/{}/unrevert", session.id().value()).post(Json.object());
    }
}
