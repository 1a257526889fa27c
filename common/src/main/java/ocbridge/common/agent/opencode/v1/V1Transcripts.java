package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.opencode.wire.MessageParts;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.TranscriptEntries;

final class V1Transcripts {
    private V1Transcripts() {}

    static Stream<Transcript.Entry> entries(JsonNode message) {
        String id = V1Replies.idOf(message).value();
        JsonNode parts = message.path("parts");
        if (V1Replies.isFromUser(message)) {
            // OpenCode adds parts of its own, such as an attachment's text.
            return MessageParts.ofType(parts, "text")
                    .filter(part -> !part.path("synthetic").asBoolean())
                    .limit(1)
                    .map(part -> new Transcript.Prompt(
                            id,
                            part.path("text").asText(),
                            MessageParts.ofType(parts, "file")
                                    .map(file -> file.path("filename").asText("file"))
                                    .toList()));
        }
        if (!V1Replies.isAnswer(message)) {
            return Stream.of(new Transcript.Summarised(id));
        }
        JsonNode error = message.at("/info/error");
        boolean failed = error.isObject() && !error.path("name").asText().equals("MessageAbortedError");
        return Stream.concat(
                TranscriptEntries.ofAnswer(id, parts),
                failed
                        ? TranscriptEntries.ofFailure(
                                id,
                                error.at("/data/statusCode"),
                                error.at("/data/message").asText())
                        : Stream.empty());
    }

    static List<Activity.Step> plan(OpenCodeHttp wire, Session session) {
        return wire.call("/session/{}/todo", session.id().value())
                .get()
                .valueStream()
                .map(todo -> new Activity.Step(
                        todo.path("content").asText(),
                        switch (todo.path("status").asText()) {
                            case "pending" -> Activity.Status.PENDING;
                            case "in_progress" -> Activity.Status.RUNNING;
                            default -> Activity.Status.DONE;
                        }))
                .toList();
    }
}
