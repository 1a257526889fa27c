package ocbridge.common.agent.opencode.v1;

import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.TranscriptEntries;

record V1SessionHistory(OpenCodeHttp wire, V1History history) implements SessionHistory {
    @Override
    public Transcript transcript(Session session, int messages) {
        return TranscriptEntries.gather(
                history.newestFirst(session), messages, V1Transcripts::entries, V1Transcripts.plan(wire, session));
    }

    @Override
    public double cost(Session session) {
        return Listings.cost(
                history.session(session),
                wire.call("/session/{}/children", session.id().value()).get());
    }
}
