package ocbridge.common.agent.acp.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;
import ocbridge.common.text.Json;

/**
 * An ACP agent inside the test's JVM, behind real pipes. It answers the methods given to {@link #on}; the test takes
 * every other message from {@link #next} and plays the agent. Each launch is a new run with the same handlers.
 */
public final class FakeAgent implements AgentLauncher {
    public static final String KEY = "open-sesame";

    private final Map<String, UnaryOperator<JsonNode>> handlers = new ConcurrentHashMap<>();
    private final BlockingQueue<JsonNode> unanswered = new LinkedBlockingQueue<>();
    private volatile Run run;

    /** @param handler turns the parameters into the result */
    public FakeAgent on(String method, UnaryOperator<JsonNode> handler) {
        handlers.put(method, handler);
        return this;
    }

    /** Waits for the client's next request, notification or response that no handler took. */
    public JsonNode next() throws InterruptedException {
        return requireNonNull(unanswered.poll(30, SECONDS), "the client sent nothing");
    }

    public void respond(JsonNode request, JsonNode result) {
        print(message().<ObjectNode>set("id", request.get("id")).set("result", result) + "\n");
    }

    public void refuse(JsonNode request, JsonNode error) {
        print(message().<ObjectNode>set("id", request.get("id")).set("error", error) + "\n");
    }

    public void sendNotification(String method, JsonNode params) {
        print(message().put("method", method).set("params", params) + "\n");
    }

    public void sendRequest(String id, String method, JsonNode params) {
        print(message().put("id", id).put("method", method).set("params", params) + "\n");
    }

    public void print(String text) {
        write(run.output, text);
    }

    public void printError(String text) {
        write(run.errors, text);
    }

    public void exit(int code) {
        run.exit(code);
    }

    public boolean isRunning() {
        return run != null && !run.exitCode.isDone();
    }

    @Override
    public AgentProcess launch() throws IOException {
        Run started = new Run();
        run = started;
        Thread thread = new Thread(() -> serve(started), "fake-agent");
        thread.setDaemon(true);
        thread.start();
        return started;
    }

    private void serve(Run served) {
        try (BufferedReader lines = new BufferedReader(Channels.newReader(served.input.source(), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode message = Json.read(line);
                UnaryOperator<JsonNode> handler =
                        handlers.get(message.path("method").asText());
                if (handler == null) {
                    unanswered.add(message);
                } else {
                    respond(message, handler.apply(message.path("params")));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            served.exit(1);
        }
    }

    private static ObjectNode message() {
        return Json.object().put("jsonrpc", "2.0");
    }

    private static void write(Pipe pipe, String text) {
        try {
            pipe.sink().write(ByteBuffer.wrap(text.getBytes(UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Run implements AgentProcess {
        private final Pipe input;
        private final Pipe output;
        private final Pipe errors;
        private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();

        Run() throws IOException {
            input = Pipe.open();
            output = Pipe.open();
            errors = Pipe.open();
        }

        void exit(int code) {
            exitCode.complete(code);
            try {
                for (Pipe pipe : List.of(input, output, errors)) {
                    pipe.sink().close();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public OutputStream stdin() {
            return Channels.newOutputStream(input.sink());
        }

        @Override
        public InputStream stdout() {
            return Channels.newInputStream(output.source());
        }

        @Override
        public InputStream stderr() {
            return Channels.newInputStream(errors.source());
        }

        @Override
        public Set<String> secrets() {
            return Set.of(KEY);
        }

        @Override
        public int waitFor() {
            return exitCode.join();
        }

        @Override
        public void kill() {
            exit(137);
        }
    }
}
