package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.OverwriteDiffs;
import ocbridge.common.agent.opencode.wire.ToolCalls;
import ocbridge.common.agent.opencode.wire.TranscriptEntries;

record V1SessionHistory(OpenCodeHttp wire, V1History history, OverwriteDiffs overwrites) implements SessionHistory {
    V1SessionHistory(OpenCodeHttp wire, V1History history) {
        this(wire, history, new OverwriteDiffs(V1Replies::isFromUser, V1Replies::isFromUser, "parts"));
    }

    @Override
    public Transcript transcript(Session session, int messages) {
        return TranscriptEntries.gather(
                history.newestFirst(session, messages + 1),
                messages,
                read -> entries(session, read),
                V1Transcripts.plan(wire, session));
    }

    private Stream<Transcript.Entry> entries(Session session, List<JsonNode> messages) {
        overwrites.addTo(
                messages,
                () -> history.newestFirst(session),
                session.directory(),
                prompt -> Listings.changes(prompt.at("/info/summary/diffs")));
        return messages.stream().flatMap(V1Transcripts::entries);
    }

    @Override
    public Optional<Transcript.ToolCall> toolCall(Session session, AgentRequests.CallId call) {
        return wire.call("/session/{}/message/{}", session.id().value(), call.message())
                .find()
                .flatMap(message -> ToolCalls.find(message.path("parts"), call));
    }

    @Override
    public double cost(Session session) {
        return Listings.cost(
                history.session(session),
                wire.call("/session/{}/children", session.id().value()).get());
    }

    /** v1 pages only from the end. */
    @Override
    public String firstPrompt(Session session) {
        return history.newestFirst(session)
                .flatMap(V1DeskTurns::promptOf)
                .reduce((later, earlier) -> earlier)
                .map(Unprompted::prompt)
                .orElse("");
    }
}
