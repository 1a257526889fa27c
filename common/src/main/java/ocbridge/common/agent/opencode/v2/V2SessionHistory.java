package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.opencode.wire.HttpResult;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.OverwriteDiffs;
import ocbridge.common.agent.opencode.wire.ToolCalls;
import ocbridge.common.agent.opencode.wire.TranscriptEntries;

record V2SessionHistory(OpenCodeHttp wire, V2History history, OverwriteDiffs overwrites) implements SessionHistory {
    V2SessionHistory(OpenCodeHttp wire, V2History history) {
        // No "idle" row comes before a steer or after a denial, and the diff then goes on from the earlier prompt.
        this(wire, history, new OverwriteDiffs(ofType("user"), ofType("idle"), "content"));
    }

    private static Predicate<JsonNode> ofType(String type) {
        return row -> row.path("type").asText().equals(type);
    }

    @Override
    public Transcript transcript(Session session, int messages) {
        return TranscriptEntries.gather(
                history.newestFirst(session, null, messages + 1), messages, rows -> entries(session, rows), List.of());
    }

    private Stream<Transcript.Entry> entries(Session session, List<JsonNode> rows) {
        overwrites.addTo(
                rows,
                () -> history.newestFirst(session, null),
                session.directory(),
                prompt -> turnDiff(session, prompt));
        V2ShellOutput.addTo(rows, wire, session);
        return rows.stream().flatMap(V2Transcripts::entries);
    }

    /** The transcript is still worth reading when OpenCode cannot give a diff. */
    private List<FileChanges.Change> turnDiff(Session session, JsonNode prompt) {
        HttpResult answer = wire.call("/api/session/{}/diff", session.id().value())
                .query("from", prompt.path("id").asText())
                .exchange("GET", null);
        return answer.status() == 200 ? Listings.changes(answer.json().path("data")) : List.of();
    }

    @Override
    public Optional<Transcript.ToolCall> toolCall(Session session, AgentRequests.CallId call) {
        Optional<JsonNode> row = wire.call(
                        "/api/session/{}/message/{}", session.id().value(), call.message())
                .find()
                .map(answer -> answer.path("data"));
        V2ShellOutput.addTo(row.stream().toList(), wire, session);
        return row.flatMap(found -> ToolCalls.find(found.path("content"), call));
    }

    @Override
    public double cost(Session session) {
        return Listings.cost(
                history.session(session),
                wire.call("/api/session")
                        .query("parentID", session.id().value())
                        .query("limit", 200)
                        .get()
                        .path("data"));
    }

    @Override
    public String firstPrompt(Session session) {
        return wire.call("/api/session/{}/message", session.id().value())
                .query("type", "user")
                .query("order", "asc")
                .query("limit", 1)
                .get()
                .at("/data/0/text")
                .asText();
    }
}
