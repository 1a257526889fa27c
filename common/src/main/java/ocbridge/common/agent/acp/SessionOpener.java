package ocbridge.common.agent.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.acp.connection.RpcException;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.agent.acp.turn.CostMeter;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a session in the running agent, or restores one with its context. */
final class SessionOpener {
    private static final Logger LOG = LoggerFactory.getLogger(SessionOpener.class);

    private final AcpSettings settings;
    private final AgentRunner runner;
    private final Journal journal;

    SessionOpener(AcpSettings settings, AgentRunner runner, Journal journal) {
        this.settings = settings;
        this.runner = runner;
        this.journal = journal;
    }

    /** @throws BridgeException {@code SESSION_GONE} if its context is lost */
    OpenSession open(AgentRun run, Session session, SessionTerms terms) {
        Journal.StoredSession stored = journal.session(session.id());
        String agentId = stored.agentId();
        // With nothing to remember, a new session also leaves a cut prompt behind.
        if (agentId == null || !stored.hasContext()) {
            return create(run, session.directory(), terms);
        }
        return restore(run, session, terms, agentId, new CostMeter(stored.reportedCost()));
    }

    private OpenSession restore(AgentRun run, Session session, SessionTerms terms, String agentId, CostMeter cost) {
        String method = run.restoreMethod().orElseThrow(() -> new BridgeException(Failure.Kind.SESSION_GONE));

        OpenSession restored = new OpenSession(run, agentId, session.directory(), terms, runner.profile(), cost);
        run.add(restored);
        try {
            ObjectNode params = terms.params(run, session.directory()).put("sessionId", agentId);
            restored.opened(run.channel().call(method, params, settings.startTimeout()));
            return restored;
        } catch (RpcException e) {
            run.remove(restored);
            if (!(e instanceof RpcException.Refused) || RpcFailures.needsLogin(e)) {
                throw e;
            }
            // Agents have no common code for an unknown session. If a new one opens, the fault lies with the old one.
            CompletableFuture<?> unused = run.close(create(run, session.directory(), terms));
            LOG.warn("Backend {} cannot restore session {}: {}", settings.name(), session.id(), e.getMessage());
            throw new BridgeException(Failure.Kind.SESSION_GONE);
        }
    }

    OpenSession create(AgentRun run, String directory, SessionTerms terms) {

        JsonNode response = run.channel().call("session/new", terms.params(run, directory), settings.startTimeout());
        String agentId = Json.text(response.path("sessionId"))
                .orElseThrow(() -> new BridgeException(Failure.Kind.UPSTREAM_REFUSED, "it gave the session no id"));
        OpenSession made = new OpenSession(run, agentId, directory, terms, runner.profile(), new CostMeter(0));
        made.opened(response);
        run.add(made);
        return made;
    }
}
