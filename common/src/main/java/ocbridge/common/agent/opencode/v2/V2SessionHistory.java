package ocbridge.common.agent.opencode.v2;

import java.util.List;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.TranscriptEntries;

record V2SessionHistory(OpenCodeHttp wire, V2History history) implements SessionHistory {
    @Override
    public Transcript transcript(Session session, int messages) {
        return TranscriptEntries.gather(
                history.newestFirst(session, null), messages, V2Transcripts::entries, List.of());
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
}
