package ocbridge.common.engine;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.AgentRequests.CallState;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.turn.Extension;

/** An agent's requests and the extensions' own, as one list. */
record JoinedRequests(AgentRequests agent, List<Extension> extensions) implements AgentRequests {
    @Override
    public List<Listed> list(String directory) {
        return Stream.concat(
                        agent.list(directory).stream(),
                        extensions.stream().flatMap(extension -> extension.requests(directory).stream()))
                .toList();
    }

    @Override
    public Optional<SessionId> parentOf(SessionId session) {
        return agent.parentOf(session);
    }

    @Override
    public CallState stateOf(Session session, CallId call) {
        return agent.stateOf(session, call);
    }

    @Override
    public boolean allow(Session session, String id) {
        return ownerOf(id).map(owner -> owner.decide(id, true, "")).orElseGet(() -> agent.allow(session, id));
    }

    @Override
    public boolean deny(Session session, String id, Ask ask, String reason) {
        return ownerOf(id)
                .map(owner -> owner.decide(id, false, reason))
                .orElseGet(() -> agent.deny(session, id, ask, reason));
    }

    @Override
    public boolean answer(Session session, String id, Ask.Questions ask, List<List<String>> answers) {
        return agent.answer(session, id, ask, answers);
    }

    private Optional<Extension> ownerOf(String id) {
        return extensions.stream().filter(extension -> extension.owns(id)).findFirst();
    }
}
