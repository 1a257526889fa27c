package ocbridge.common.agent.acp.connection;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import ocbridge.common.agent.acp.connection.RpcException.Refused;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** JSON-RPC 2.0 over lines: pairs responses with requests, and hands the rest to a listener. */
final class JsonRpc {
    private static final Logger LOG = LoggerFactory.getLogger(JsonRpc.class);

    /** A picture is one long string, and the line is bounded already. */
    private static final ObjectMapper PARSER = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private final Map<Long, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();
    private final AtomicLong lastId = new AtomicLong();
    private final Consumer<String> sender;
    private final ConnectionListener listener;
    private final AgentOutput output;
    private volatile @Nullable ConnectionEnd end;

    JsonRpc(Consumer<String> sender, ConnectionListener listener, AgentOutput output) {
        this.sender = sender;
        this.listener = listener;
        this.output = output;
    }

    CompletableFuture<JsonNode> request(String method, JsonNode params) {
        long id = lastId.incrementAndGet();
        CompletableFuture<JsonNode> result = new CompletableFuture<>();
        pending.put(id, result);
        CompletableFuture<?> unused = result.whenComplete((value, error) -> pending.remove(id));
        ConnectionEnd ended = end;
        if (ended == null) {
            send(message().put("id", id).put("method", method).set("params", params));
        } else {
            result.completeExceptionally(new RpcException.Ended(ended));
        }
        return result;
    }

    void sendNotification(String method, JsonNode params) {
        send(message().put("method", method).set("params", params));
    }

    synchronized void receive(String line) {
        if (end != null || line.isBlank()) {
            return;
        }
        JsonNode message = parse(line);
        if (!message.has("jsonrpc")) {
            // Noise without a line break runs into the next message. That one must not be lost.
            int start = line.indexOf("{\"jsonrpc\"");
            output.addNoise(start > 0 ? line.substring(0, start) : line);
            if (start > 0) {
                dispatch(parse(line.substring(start)));
            }
        } else {
            dispatch(message);
        }
    }

    /** Fails every request, open or yet to come, and then tells the listener. */
    synchronized void end(ConnectionEnd reason) {
        end = reason;
        pending.values().forEach(result -> result.completeExceptionally(new RpcException.Ended(reason)));
        listener.onEnd(reason);
    }

    private void dispatch(JsonNode message) {
        String method = message.path("method").textValue();
        if (method == null) {
            onResponse(message);
        } else if (message.hasNonNull("id")) {
            onRequest(message.path("id"), method, message.path("params"));
        } else {
            try {
                listener.onNotification(method, message.path("params"));
            } catch (RuntimeException e) {
                LOG.error("Could not handle the agent's {}", output.redact(method), e);
            }
        }
    }

    private void onResponse(JsonNode message) {
        CompletableFuture<JsonNode> result = pending.get(message.path("id").asLong());
        JsonNode error = message.path("error");
        if (result == null) {
            LOG.debug("Dropped a response that nothing waits for");
        } else if (error.isObject()) {
            result.completeExceptionally(new Refused(error.path("code").asInt(), output.redact(reason(error))));
        } else {
            result.complete(message.path("result"));
        }
    }

    /** The message is often just "Internal error", with the cause in the data. */
    private static String reason(JsonNode error) {
        String message = error.path("message").asText();
        JsonNode data = error.path("data");
        String cause = Json.text(data)
                .or(() -> Json.text(data.path("details")))
                .or(() -> Json.text(data.path("message")))
                .orElse("");
        return message.contains(cause) ? message : message + ": " + cause;
    }

    private void onRequest(JsonNode id, String method, JsonNode params) {
        ObjectNode response = message().set("id", id);
        CompletableFuture<JsonNode> answer;
        try {
            answer = listener.onRequest(method, params)
                    .orElseGet(() ->
                            CompletableFuture.failedFuture(new Refused(Refused.METHOD_NOT_FOUND, "Method not found")));
        } catch (RuntimeException e) {
            answer = CompletableFuture.failedFuture(e);
        }
        CompletableFuture<?> unused = answer.whenComplete((result, failure) ->
                send(failure == null ? response.set("result", result) : response.set("error", error(failure))));
    }

    private static JsonNode error(Throwable failure) {
        if (failure instanceof Refused refused) {
            return Json.object().put("code", refused.code()).put("message", refused.getMessage());
        }
        LOG.error("Could not answer the agent's request", failure);
        return Json.object().put("code", Refused.INTERNAL_ERROR).put("message", "Internal error");
    }

    private void send(JsonNode message) {
        if (end == null) {
            sender.accept(Json.write(message));
        }
    }

    private static ObjectNode message() {
        return Json.object().put("jsonrpc", "2.0");
    }

    private static JsonNode parse(String line) {
        try {
            return PARSER.readTree(line);
        } catch (JsonProcessingException e) {
            return PARSER.missingNode();
        }
    }
}
