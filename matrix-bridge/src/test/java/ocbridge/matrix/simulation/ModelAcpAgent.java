package ocbridge.matrix.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import ocbridge.common.agent.acp.AcpChannel;
import ocbridge.common.agent.acp.connection.ConnectionEnd;
import ocbridge.common.agent.acp.connection.ConnectionListener;
import ocbridge.common.agent.acp.connection.RpcException;
import ocbridge.common.agent.acp.turn.PromptBlocks;
import ocbridge.common.text.Json;

/** An ACP agent in virtual time. Its process dies with the daemon, and only the sessions that had a prompt outlive it. */
@SuppressWarnings("FutureReturnValueIgnored")
final class ModelAcpAgent implements AcpChannel.Opener {
    private static final Pattern PROMPT = Pattern.compile(Scenario.PROMPT + "\\d+-\\w+");

    final List<String> ran = new ArrayList<>();
    final List<String> commandsRun = new ArrayList<>();
    /** Prompts that followed an unanswered one in a session, with no word that it is withdrawn. */
    final List<String> joined = new ArrayList<>();

    private final VirtualTime time;
    private final Steps steps;
    private final Map<String, Boolean> endsUnanswered = new HashMap<>();
    private Run run;
    private int sessions;

    ModelAcpAgent(VirtualTime time, Steps steps) {
        this.time = time;
        this.steps = steps;
    }

    @Override
    public AcpChannel open(ConnectionListener listener) {
        steps.take("start the agent");
        run = new Run(listener);
        return run;
    }

    void dieWithDaemon() {
        if (run != null) {
            run.open = false;
        }
    }

    void crash() {
        if (run != null && run.open) {
            run.close();
        }
    }

    private final class Run implements AcpChannel {
        private final ConnectionListener listener;
        private final Set<String> loaded = new HashSet<>();
        private final Map<String, CompletableFuture<JsonNode>> turns = new TreeMap<>();
        private boolean open = true;

        Run(ConnectionListener listener) {
            this.listener = listener;
        }

        @Override
        public JsonNode initialize(JsonNode params, Duration timeout) {
            return Json.read("{\"protocolVersion\": 1, \"agentCapabilities\": {\"loadSession\": true}}");
        }

        @Override
        public JsonNode call(String method, JsonNode params, Duration timeout) {
            return steps.around(method, () -> {
                String session = params.path("sessionId").asText("s" + ++sessions);
                if (method.equals("session/load")) {
                    if (!endsUnanswered.containsKey(session)) {
                        throw new RpcException.Refused(-32002, "Resource not found");
                    }
                    say(session, ModelSession.answerTo("an earlier prompt"));
                }
                loaded.add(session);
                return Json.object().put("sessionId", session);
            });
        }

        @Override
        public CompletableFuture<JsonNode> request(String method, JsonNode params) {
            String session = params.path("sessionId").asText();
            String text = String.join("", params.path("prompt").findValuesAsText("text"));
            String prompt =
                    PROMPT.matcher(text).results().findFirst().orElseThrow().group();
            CompletableFuture<JsonNode> response = new CompletableFuture<>();
            return steps.around(method, () -> {
                assertThat(loaded).contains(session);
                assertThat(turns.put(session, response))
                        .as("a turn that was still running")
                        .isNull();
                ran.add(prompt);
                if (endsUnanswered.getOrDefault(session, false)
                        && !text.contains(PromptBlocks.EARLIER_PROMPT_IS_VOID)) {
                    joined.add(prompt);
                }
                endsUnanswered.put(session, true);
                work(session, prompt, response);
                return response;
            });
        }

        private void work(String session, String prompt, CompletableFuture<JsonNode> response) {
            Runnable answer = () -> {
                say(session, ModelRequests.asks(prompt) ? ModelSession.answerTo(prompt) : prompt);
                endsUnanswered.put(session, false);
                turns.remove(session).complete(Json.object().put("stopReason", "end_turn"));
            };
            if (prompt.endsWith("refused")) {
                later(
                        100,
                        response,
                        () -> turns.remove(session)
                                .completeExceptionally(new RpcException.Refused(-32603, "HTTP 500")));
                return;
            }
            if (!ModelRequests.asks(prompt)) {
                later(100, response, () -> say(session, ModelSession.answerTo("")));
                later(prompt.endsWith("quick") ? 200 : 9000, response, answer);
                return;
            }
            later(
                    200,
                    response,
                    () -> listener.onRequest("session/request_permission", Json.read("""
                            {"sessionId": "%s", "toolCall": {"toolCallId": "c", "kind": "execute", "rawInput": {"command": "make"}},
                             "options": [{"optionId": "yes", "kind": "allow_once"}, {"optionId": "no", "kind": "reject_once"}]}
                            """.formatted(session)))
                            .orElseThrow()
                            .thenAccept(result -> {
                                if (result.at("/outcome/optionId").asText().equals("yes")) {
                                    commandsRun.add(prompt);
                                    later(500, response, answer);
                                }
                            }));
        }

        /** A future swallows a crash in its callbacks, so a step follows each delivery. */
        private void later(int millis, CompletableFuture<JsonNode> response, Runnable delivery) {
            time.after(Duration.ofMillis(millis), () -> {
                if (open && !response.isDone()) {
                    delivery.run();
                    steps.take("hear the agent");
                }
            });
        }

        private void say(String session, String text) {
            ObjectNode params = Json.object().put("sessionId", session);
            params.putObject("update")
                    .put("sessionUpdate", "agent_message_chunk")
                    .putObject("content")
                    .put("text", text);
            listener.onNotification("session/update", params);
        }

        @Override
        public void sendNotification(String method, JsonNode params) {
            steps.take(method);
            String session = params.path("sessionId").asText();
            Optional.ofNullable(turns.get(session))
                    .ifPresent(response -> later(
                            50,
                            response,
                            () -> turns.remove(session).complete(Json.object().put("stopReason", "cancelled"))));
        }

        @Override
        public boolean isOpen() {
            return open;
        }

        @Override
        public void close() {
            open = false;
            ConnectionEnd end = new ConnectionEnd.Exited(137, "");
            turns.values().forEach(response -> response.completeExceptionally(new RpcException.Ended(end)));
            listener.onEnd(end);
            steps.take("hear the agent's end");
        }
    }
}
