package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.opencode.wire.TranscriptEntries;

final class V2Transcripts {
    private V2Transcripts() {}

    static Stream<Transcript.Entry> entries(JsonNode row) {
        String id = row.path("id").asText();
        return switch (row.path("type").asText()) {
            case "user" ->
                Stream.of(new Transcript.Prompt(
                        id,
                        row.path("text").asText(),
                        row.path("files")
                                .valueStream()
                                .map(file -> file.path("name").asText("file"))
                                .toList()));
            case "assistant" -> TranscriptEntries.ofAnswer(id, row.path("content"));
            case "compaction" -> Stream.of(new Transcript.Summarised(id));
            case "idle" ->
                row.has("error")
                        ? TranscriptEntries.ofFailure(
                                id,
                                row.at("/error/status"),
                                row.at("/error/message").asText())
                        : Stream.empty();
            default -> Stream.empty();
        };
    }
}
