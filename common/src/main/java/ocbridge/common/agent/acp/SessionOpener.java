package ocbridge.common.agent.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.ToolPolicy;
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
    OpenSession open(AgentRun run, Session session, ToolPolicy policy) {
        Journal.StoredSession stored = journal.session(session.id());
        String agentId = stored.agentId();
        // With nothing to remember, a new session also leaves a cut prompt behind.
        if (agentId == null || !stored.hasContext()) {
            return create(run, session.directory(), policy);
        }
        return restore(run, session, policy, agentId, new CostMeter(stored.reportedCost()));
    }

    private OpenSession restore(AgentRun run, Session session, ToolPolicy policy, String agentId, CostMeter cost) {
        String method = run.restoreMethod().orElseThrow(() -> new BridgeException(Failure.Kind.SESSION_GONE));
        ObjectNode meta = runner.profile().sessionMeta(policy);
        OpenSession restored = new OpenSession(run, agentId, session.directory(), meta, runner.profile(), cost);
        run.add(restored);
        try {
            ObjectNode params = params(session.directory(), meta).put("sessionId", agentId);
            restored.opened(run.channel().call(method, params, settings.startTimeout()));
            return restored;
        } catch (RpcException e) {
            run.remove(restored);
            if (!(e instanceof RpcException.Refused) || RpcFailures.needsLogin(e)) {
                throw e;
            }
            // Agents have no common code for an unknown session. If a new one opens, the fault lies with the old one.
            CompletableFuture<?> unused = run.close(create(run, session.directory(), policy));
            LOG.warn("Backend {} cannot restore session {}: {}", settings.name(), session.id(), e.getMessage());
            throw new BridgeException(Failure.Kind.SESSION_GONE);
        }
    }

    OpenSession create(AgentRun run, String directory, ToolPolicy policy) {
        ObjectNode meta = runner.profile().sessionMeta(policy);
        JsonNode response = run.channel().call("session/new", params(directory, meta), settings.startTimeout());
        String agentId = Json.text(response.path("sessionId"))
                .orElseThrow(() -> new BridgeException(Failure.Kind.UPSTREAM_REFUSED, "it gave the session no id"));
        OpenSession made = new OpenSession(run, agentId, directory, meta, runner.profile(), new CostMeter(0));
        made.opened(response);
        run.add(made);
        return made;
    }

    private static ObjectNode params(String directory, ObjectNode meta) {
        ObjectNode params = Json.object().put("cwd", directory);
        params.putArray("mcpServers");
        return meta.isEmpty() ? params : params.set("_meta", meta);
    }
}
