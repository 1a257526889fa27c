package ocbridge.common.agent.acp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import ocbridge.common.agent.acp.connection.ConnectionEnd;
import ocbridge.common.agent.acp.connection.ConnectionListener;
import ocbridge.common.agent.acp.profile.AcpRequests;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;

/** One run of the agent's process. It hands each message to the open session that it names. */
final class AgentRun implements ConnectionListener {
    private static final int PROTOCOL_VERSION = 1;
    private static final int MAX_EARLY_LISTS = 64;

    private final Map<String, OpenSession> sessions = new ConcurrentHashMap<>();
    /** A new session's commands may come before its id is known. */
    private final Map<String, JsonNode> earlyCommands = new HashMap<>();

    private final AtomicInteger unclosed = new AtomicInteger();
    private final AcpChannel channel;
    private volatile JsonNode initialized = Json.object();

    AgentRun(AcpChannel.Opener opener) {
        channel = opener.open(this);
    }

    void initialize(Duration timeout) {
        ObjectNode params = Json.object().put("protocolVersion", PROTOCOL_VERSION);
        AcpRequests.declare(params.putObject("clientCapabilities"));
        params.putObject("clientInfo").put("name", "ocbridge").put("version", "1");
        initialized = channel.initialize(params, timeout);
        int spoken = initialized.path("protocolVersion").asInt();
        if (spoken != PROTOCOL_VERSION) {
            channel.close();
            throw new BridgeException(
                    Failure.Kind.UPSTREAM_REFUSED,
                    "it speaks version %d of ACP, not %d".formatted(spoken, PROTOCOL_VERSION));
        }
    }

    AcpChannel channel() {
        return channel;
    }

    JsonNode initialized() {
        return initialized;
    }

    String version() {
        JsonNode info = initialized.path("agentInfo");
        return Texts.oneLine(
                info.path("name").asText("ACP") + " " + info.path("version").asText(""), 100);
    }

    /** Resuming is preferred, since loading replays the whole history. */
    Optional<String> restoreMethod() {
        if (initialized.at("/agentCapabilities/sessionCapabilities/resume").isObject()) {
            return Optional.of("session/resume");
        }
        return Optional.of("session/load")
                .filter(load -> initialized.at("/agentCapabilities/loadSession").asBoolean());
    }

    boolean canCloseSessions() {
        return initialized.at("/agentCapabilities/sessionCapabilities/close").isObject();
    }

    synchronized void add(OpenSession session) {
        sessions.put(session.agentId(), session);
        JsonNode commands = earlyCommands.remove(session.agentId());
        if (commands != null) {
            session.onUpdate(commands);
        }
    }

    /** Stops listening to it. The result completes once the agent has let it go, or at once if it cannot. */
    CompletableFuture<JsonNode> close(OpenSession session) {
        remove(session);
        if (canCloseSessions()) {
            return channel.request("session/close", Json.object().put("sessionId", session.agentId()));
        }
        unclosed.incrementAndGet();
        return CompletableFuture.completedFuture(Json.object());
    }

    void remove(OpenSession session) {
        sessions.remove(session.agentId(), session);
    }

    /** How many sessions are no longer used, but stay in the agent's memory until it ends. */
    int unclosed() {
        return unclosed.get();
    }

    List<OpenSession> sessions() {
        return List.copyOf(sessions.values());
    }

    boolean holds(OpenSession session) {
        return channel.isOpen() && session.equals(sessions.get(session.agentId()));
    }

    @Override
    public void onNotification(String method, JsonNode params) {
        if (method.equals("session/update")) {
            JsonNode update = params.path("update");
            addressee(params.path("sessionId").asText(), update).ifPresent(session -> session.onUpdate(update));
        }
    }

    private synchronized Optional<OpenSession> addressee(String id, JsonNode update) {
        OpenSession session = sessions.get(id);
        if (session == null && update.has("availableCommands")) {
            if (earlyCommands.size() >= MAX_EARLY_LISTS) {
                earlyCommands.clear();
            }
            earlyCommands.put(id, update);
        }
        return Optional.ofNullable(session);
    }

    @Override
    public Optional<CompletableFuture<JsonNode>> onRequest(String method, JsonNode params) {
        if (!method.equals(RunningTurn.PERMISSION) && !method.equals("elicitation/create")) {
            return Optional.empty();
        }
        return Optional.of(
                Optional.ofNullable(sessions.get(params.path("sessionId").asText()))
                        .flatMap(OpenSession::runningTurn)
                        .map(turn -> turn.onRequest(method, params))
                        .orElseGet(() -> CompletableFuture.completedFuture(AcpRequests.cancelled(method))));
    }

    /** Each running turn has ended already, when its prompt failed. */
    @Override
    public void onEnd(ConnectionEnd end) {
        sessions.clear();
    }
}
