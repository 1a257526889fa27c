package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

/** The requests that an ACP agent has sent and that await a response. They end with its turn or its process. */
public final class AcpRequests implements AgentRequests {
    /** Called with no lock held. */
    public interface Listener {
        /** A request has come or gone. */
        void changed(SessionId session);

        /** Called just before the agent hears a refusal that has no reason. The turn must be cancelled, and end as denied. */
        void denied(SessionId session);
    }

    private record Waiting(
            Session session, @Nullable CallId call, AcpRequest request, CompletableFuture<JsonNode> response) {}

    private final Listener listener;
    private final Map<String, Waiting> waiting = new LinkedHashMap<>();

    /** The fields so far of the running turns' tool calls, since a request need only repeat a call's id. */
    private final Map<SessionId, Map<String, ObjectNode>> calls = new HashMap<>();

    public AcpRequests(Listener listener) {
        this.listener = listener;
    }

    /** Adds to the {@code clientCapabilities} of {@code initialize}. */
    public static void declare(ObjectNode capabilities) {
        capabilities.putObject("elicitation").putObject("form");
    }

    /** Takes the {@code update} of each {@code session/update} of a running turn. */
    public synchronized void observe(SessionId session, JsonNode update) {
        if (update.path("sessionUpdate").asText().startsWith("tool_call")) {
            ObjectNode call = merge(session, update);
            if (List.of("completed", "failed").contains(call.path("status").asText())) {
                call.retain("status");
            }
        }
    }

    private synchronized ObjectNode merge(SessionId session, JsonNode fields) {
        ObjectNode call = calls.computeIfAbsent(session, none -> new HashMap<>())
                .computeIfAbsent(fields.path("toolCallId").asText(), none -> Json.object());
        fields.propertyStream()
                .filter(field -> !field.getValue().isNull())
                .forEach(field -> call.set(field.getKey(), field.getValue()));
        return call;
    }

    /** The result of {@code session/request_permission}, once it is decided. */
    public CompletableFuture<JsonNode> permission(Session session, ToolPolicy policy, JsonNode params) {
        JsonNode call;
        synchronized (this) {
            call = merge(session.id(), params.path("toolCall")).deepCopy();
        }
        Ask ask = QuestionRequest.questions(call).orElseGet(() -> ToolPermissions.read(call, session.directory()));
        PermissionRequest request = PermissionRequest.of(ask, params.path("options"), policy);
        return open(
                session,
                call.path("toolCallId"),
                ask instanceof Ask.Questions ? new QuestionRequest(request) : request);
    }

    /** The result of {@code elicitation/create}, once it is answered. */
    public CompletableFuture<JsonNode> elicitation(Session session, JsonNode params) {
        return open(session, params.path("toolCallId"), new Elicitation(params));
    }

    /** The result for a request of either method that belongs to no running turn. */
    public static JsonNode cancelled(String method) {
        return method.startsWith("elicitation/") ? Elicitation.cancellation() : PermissionRequest.cancellation();
    }

    private CompletableFuture<JsonNode> open(Session session, JsonNode callId, AcpRequest request) {
        if (request.ask().isEmpty()) {
            return CompletableFuture.completedFuture(request.denied(""));
        }
        // The agent's own ids start again with each process.
        String id = "acp_" + UUID.randomUUID().toString().replace("-", "");
        CallId call = Json.text(callId).map(own -> new CallId(id, own)).orElse(null);
        CompletableFuture<JsonNode> response = new CompletableFuture<>();
        synchronized (this) {
            waiting.put(id, new Waiting(session, call, request, response));
        }
        listener.changed(session.id());
        return response;
    }

    /** Answers the session's requests as cancelled. Call it on a stop, and whenever a turn ends, however it does. */
    public void cancel(SessionId session) {
        List<Waiting> ended = new ArrayList<>();
        synchronized (this) {
            waiting.values().removeIf(one -> one.session().id().equals(session) && ended.add(one));
            calls.remove(session);
        }
        ended.forEach(one -> one.response().complete(one.request().cancelled()));
        if (!ended.isEmpty()) {
            listener.changed(session);
        }
    }

    @Override
    public synchronized List<Listed> list(String directory) {
        waiting.values().removeIf(one -> one.response().isDone());
        return waiting.entrySet().stream()
                .filter(entry -> entry.getValue().session().directory().equals(directory))
                .map(entry -> listed(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Listed listed(String id, Waiting one) {
        Optional<Ask> ask = one.request().ask();
        return new Listed(id, one.session().id(), one.call(), ask.orElseThrow() instanceof Ask.Questions, () -> ask);
    }

    /** A subagent asks through its parent's session. */
    @Override
    public Optional<SessionId> parentOf(SessionId session) {
        return Optional.empty();
    }

    /** Nobody else can answer an ACP request, so one that is no longer here was dropped. */
    @Override
    public synchronized CallState stateOf(Session session, CallId call) {
        return waiting.containsKey(call.message()) ? CallState.RUNNING : CallState.UNKNOWN;
    }

    @Override
    public boolean allow(Session session, String id) {
        return take(session, id)
                .map(one -> respond(one, one.request().approved(List.of())))
                .orElse(false);
    }

    @Override
    public boolean deny(Session session, String id, Ask ask, String reason) {
        Optional<Waiting> taken = take(session, id);
        if (taken.isPresent() && reason.isEmpty()) {
            listener.denied(session.id());
        }
        return taken.map(one -> respond(one, one.request().denied(reason))).orElse(false);
    }

    @Override
    public boolean answer(Session session, String id, Ask.Questions ask, List<List<String>> answers) {
        return take(session, id)
                .map(one -> respond(one, one.request().approved(answers)))
                .orElse(false);
    }

    private synchronized Optional<Waiting> take(Session session, String id) {
        Optional<Waiting> found = Optional.ofNullable(waiting.get(id))
                .filter(one -> one.session().id().equals(session.id()));
        found.ifPresent(one -> waiting.remove(id));
        return found;
    }

    private boolean respond(Waiting one, JsonNode result) {
        boolean taken = one.response().complete(result);
        listener.changed(one.session().id());
        return taken;
    }
}
