package ocbridge.common.agent.acp.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import ocbridge.common.agent.acp.connection.AcpConnection.Limits;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AcpConnectionTest implements ConnectionListener {
    private static final Duration LONG = Duration.ofSeconds(30);
    private static final int LINE_BYTES = 1 << 20;

    private final List<String> updates = new CopyOnWriteArrayList<>();
    private final CompletableFuture<JsonNode> decision = new CompletableFuture<>();
    private final CompletableFuture<ConnectionEnd> ended = new CompletableFuture<>();
    private final FakeAgent agent = new FakeAgent().on("echo", params -> params);
    private final AcpConnection connection = AcpConnection.open("fake", agent, this, new Limits(LINE_BYTES, LONG));

    @AfterEach
    void close() {
        connection.close();
    }

    @Test
    void updatesArriveInOrderAndBeforeTheResponse() throws InterruptedException {
        List<String> sent =
                IntStream.range(0, 2000).mapToObj(i -> "été 🙂\n" + i).toList();
        CompletableFuture<List<String>> heardByThen =
                connection.request("session/prompt", Json.object()).thenApply(result -> List.copyOf(updates));

        JsonNode prompt = agent.next();
        sent.forEach(text -> agent.sendNotification("session/update", text(text)));
        agent.respond(prompt, Json.object());

        assertThat(heardByThen.join()).isEqualTo(sent);
    }

    @Test
    void anOpenRequestHoldsUpNothingAndAnUnknownOneIsRefused() throws InterruptedException {
        agent.sendRequest("a", "session/request_permission", Json.object());
        agent.sendRequest("b", "craft/drainMidTurnQueue", Json.object());

        JsonNode refusal = agent.next();
        assertThat(refusal.path("id").asText()).isEqualTo("b");
        assertThat(refusal.at("/error/code").asInt()).isEqualTo(-32601);
        decision.complete(text("yes"));
        assertThat(agent.next())
                .isEqualTo(Json.read("{\"jsonrpc\":\"2.0\",\"id\":\"a\",\"result\":{\"text\":\"yes\"}}"));
    }

    @Test
    void noiseAndAFailingListenerLoseNoMessage() throws InterruptedException {
        agent.print("Loaded cached credentials.\r\n\n42\n{\"level\":\"info\",\"id\":1}\n{broken\n");
        agent.sendNotification("boom", Json.object());
        agent.sendRequest("a", "boom", Json.object());
        assertThat(agent.next().at("/error/code").asInt()).isEqualTo(-32603);
        agent.print("Loading... ");

        assertThat(connection.call("echo", text("still here"), LONG)).isEqualTo(text("still here"));
    }

    @Test
    void aCrashFailsEveryRequestWithItsCodeAndTheRedactedEndOfStderr() {
        agent.on("initialize", params -> params).print("old noise\n");
        connection.initialize(Json.object(), LONG);
        CompletableFuture<JsonNode> prompt = connection.request("session/prompt", Json.object());
        agent.printError("x".repeat(100_000) + "\n\u001b[31mError: " + FakeAgent.KEY + " or sk-abcdef is bad\u001b[0m\n"
                + "    at main (agent.js:1:1) {\n  code: 'E'\n}\n\nNode.js v22.22.0\n");
        agent.exit(3);

        String message = "the agent exited with code 3; it printed: Error: [hidden] or [hidden] is bad";
        assertThat(ended.join().describe()).isEqualTo(message);
        assertThatThrownBy(prompt::join).hasRootCauseMessage(message);
        assertThatThrownBy(() -> connection.call("echo", Json.object(), LONG)).hasMessage(message);
        assertThat(connection.isOpen()).isFalse();
    }

    @Test
    void aHangAtStartEndsTheAgentAndQuotesItsNoise() {
        agent.print("Open this page to log in\n");
        connection.call("echo", Json.object(), LONG);

        assertThatThrownBy(() -> connection.initialize(Json.object(), Duration.ofSeconds(1)))
                .hasMessage("the agent did not answer over ACP within 1 s; it printed: Open this page to log in");
        assertThat(ended.join()).isInstanceOf(ConnectionEnd.StartTimedOut.class);
        assertThat(agent.isRunning()).isFalse();
    }

    @Test
    void anErrorKeepsItsCodeAndItsCauseButNoKey() throws InterruptedException {
        CompletableFuture<JsonNode> session = connection.request("session/new", Json.object());
        agent.refuse(agent.next(), Json.read("""
                {"code": -32000, "message": "Authentication required", "data": {"details": "open-sesame has expired"}}"""));

        assertThatThrownBy(session::join)
                .hasRootCauseMessage("Authentication required: [hidden] has expired")
                .cause()
                .matches(refused -> ((RpcException.Refused) refused).isLoginRequired());
    }

    @Test
    void aLateResponseIsDroppedAndTheConnectionGoesOn() throws InterruptedException {
        assertThatThrownBy(() -> connection.call("session/new", Json.object(), Duration.ZERO))
                .isInstanceOf(RpcException.TimedOut.class);
        agent.respond(agent.next(), text("late"));

        assertThat(connection.call("echo", text("next"), LONG)).isEqualTo(text("next"));
    }

    @Test
    void aLineOverTheLimitEndsTheConnection() {
        JsonNode large = text("x".repeat(LINE_BYTES - 100));
        assertThat(connection.call("echo", large, LONG)).isEqualTo(large);

        assertThatThrownBy(() -> connection.call("echo", text("x".repeat(LINE_BYTES)), LONG))
                .hasMessage("the agent sent a message of more than 1 MB");
        assertThat(agent.isRunning()).isFalse();
    }

    @Override
    public void onNotification(String method, JsonNode params) {
        updates.add(params.required("text").asText());
    }

    @Override
    public Optional<CompletableFuture<JsonNode>> onRequest(String method, JsonNode params) {
        if (method.equals("boom")) {
            throw new IllegalStateException("a fault in the listener");
        }
        return method.equals("session/request_permission") ? Optional.of(decision) : Optional.empty();
    }

    @Override
    public void onEnd(ConnectionEnd end) {
        ended.complete(end);
    }

    private static JsonNode text(String text) {
        return Json.object().put("text", text);
    }
}
