package ocbridge.common.agent.acp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import ocbridge.common.agent.acp.connection.ConnectionEnd;
import ocbridge.common.agent.acp.connection.ConnectionListener;
import ocbridge.common.agent.acp.connection.RpcException;
import ocbridge.common.text.Json;

/** The agent's side of each run, which a test plays by hand. JSON is written with single quotes. */
final class ScriptedChannel implements AcpChannel.Opener {
    record Sent(String method, JsonNode params, CompletableFuture<JsonNode> response) {}

    final List<Sent> sent = new ArrayList<>();
    final Map<String, RuntimeException> failures = new HashMap<>();
    String capabilities = "{'loadSession': true, 'sessionCapabilities': {'resume': {}, 'close': {}},"
            + " 'promptCapabilities': {'image': true, 'embeddedContext': true}}";
    String opened = "{}";
    Consumer<Sent> onSend = message -> {};
    int starts;
    private int sessions;
    private Run run;

    static JsonNode json(String text) {
        JsonNode json = Json.read(text.replace('\'', '"'));
        assertThat(json.isMissingNode()).as(text).isFalse();
        return json;
    }

    @Override
    public AcpChannel open(ConnectionListener listener) {
        starts++;
        run = new Run(listener);
        return run;
    }

    List<Sent> sent(String method) {
        return sent.stream().filter(one -> one.method().equals(method)).toList();
    }

    Sent last(String method) {
        return sent(method).get(sent(method).size() - 1);
    }

    void update(String update) {
        update(last("session/prompt").params().path("sessionId").asText(), update);
    }

    void update(String session, String update) {
        run.listener.onNotification(
                "session/update", Json.object().put("sessionId", session).set("update", json(update)));
    }

    void say(String text) {
        update("{'sessionUpdate': 'agent_message_chunk', 'content': {'type': 'text', 'text': '%s'}}".formatted(text));
    }

    CompletableFuture<JsonNode> askToRun(String command) {
        return run.listener
                .onRequest("session/request_permission", json("""
                        {'sessionId': %s, 'toolCall': {'toolCallId': 'c', 'kind': 'execute', 'rawInput': {'command': '%s'}},
                         'options': [{'optionId': 'yes', 'kind': 'allow_once'}, {'optionId': 'no', 'kind': 'reject_once'}]}
                        """.formatted(
                                last("session/prompt").params().path("sessionId"), command)))
                .orElseThrow();
    }

    void end(String stopReason) {
        last("session/prompt").response().complete(Json.object().put("stopReason", stopReason));
    }

    void crash() {
        run.close();
    }

    boolean isRunning() {
        return run.open;
    }

    private final class Run implements AcpChannel {
        private final ConnectionListener listener;
        private final List<CompletableFuture<JsonNode>> responses = new ArrayList<>();
        private boolean open = true;

        Run(ConnectionListener listener) {
            this.listener = listener;
        }

        @Override
        public JsonNode initialize(JsonNode params, Duration timeout) {
            call("initialize", params, timeout);
            return json("{'protocolVersion': 1, 'agentInfo': {'name': 'fake', 'version': '2'}, 'agentCapabilities': %s}"
                    .formatted(capabilities));
        }

        @Override
        public JsonNode call(String method, JsonNode params, Duration timeout) {
            note(method, params);
            if (failures.containsKey(method)) {
                throw failures.get(method);
            }
            ObjectNode result = (ObjectNode) json(method.startsWith("session/set") ? "{}" : opened);
            return method.equals("session/new") ? result.put("sessionId", "s" + ++sessions) : result;
        }

        @Override
        public CompletableFuture<JsonNode> request(String method, JsonNode params) {
            CompletableFuture<JsonNode> response = note(method, params).response();
            responses.add(response);
            if (failures.containsKey(method)) {
                response.completeExceptionally(failures.get(method));
            } else if (!method.equals("session/prompt")) {
                response.complete(Json.object());
            }
            return response;
        }

        @Override
        public void sendNotification(String method, JsonNode params) {
            note(method, params);
        }

        private Sent note(String method, JsonNode params) {
            Sent message = new Sent(method, params, new CompletableFuture<>());
            sent.add(message);
            onSend.accept(message);
            return message;
        }

        @Override
        public boolean isOpen() {
            return open;
        }

        @Override
        public void close() {
            open = false;
            ConnectionEnd end = new ConnectionEnd.Exited(1, "");
            responses.forEach(response -> response.completeExceptionally(new RpcException.Ended(end)));
            listener.onEnd(end);
        }
    }
}
