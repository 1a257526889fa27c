package ocbridge.e2e.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.e2e.rig.Background;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;

/** A model that does what the directive in a prompt tells it. {@code e2e/README.md} lists the directives. */
public final class ScriptedModel implements AutoCloseable {
    private static final Duration HOLD_CHECK = Duration.ofMillis(20);
    private static final int BACKLOG = 256;

    private final ServerSocket server =
            Unchecked.get(() -> new ServerSocket(Ports.free(), BACKLOG, InetAddress.getLoopbackAddress()));
    private final CallLog log = new CallLog();
    private final Set<String> released = ConcurrentHashMap.newKeySet();

    private ScriptedModel() {}

    public static ScriptedModel start() {
        ScriptedModel model = new ScriptedModel();
        Background.serve(model::accept);
        return model;
    }

    /** A prompt that is answered with exactly this text. */
    public static String saying(String text) {
        return "@say64 " + Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    /** The answer to {@code @long LENGTH}. */
    public static String longAnswer(int length) {
        return Script.numberedLines(length);
    }

    public String url() {
        return Ports.url(server.getLocalPort());
    }

    /** Lets {@code @hold KEY} answer, now and from now on. */
    public void release(String key) {
        released.add(key);
    }

    public List<ModelCall> calls() {
        return log.calls();
    }

    /** Each time that a prompt containing this text was run. */
    public List<ModelCall> runsOf(String text) {
        return calls().stream()
                .filter(call ->
                        call.kind() == ModelCall.Kind.PROMPT && call.text().contains(text))
                .toList();
    }

    public void awaitRun(String text) {
        Wait.until("the model to be asked " + text, () -> !runsOf(text).isEmpty());
    }

    /** Waits until a prompt has been run, and was either answered or hung up on. */
    public void awaitEnd(String text) {
        Wait.until(
                "the end of the model's run",
                () -> runsOf(text),
                runs -> !runs.isEmpty() && runs.stream().allMatch(ModelCall::finished));
    }

    @Override
    public void close() {
        Unchecked.run(server::close);
    }

    private void accept() throws IOException {
        while (!server.isClosed()) {
            Socket socket = server.accept();
            Background.serve(() -> {
                try (socket) {
                    route(new Exchange(socket));
                }
            });
        }
    }

    private void route(Exchange exchange) throws IOException {
        Optional<Dialect> dialect = Dialect.at(exchange.route());
        if (dialect.isPresent()) {
            complete(exchange, dialect.get());
            return;
        }
        switch (exchange.route()) {
            case "GET /log" ->
                exchange.respond(
                        200,
                        Json.array()
                                .addAll(calls().stream().map(ModelCall::toJson).toList()));
            case "DELETE /log" -> {
                log.clear();
                exchange.respond(200, Json.array());
            }
            case "GET /last" -> exchange.respond(200, log.lastBody());
            default -> exchange.respond(404, error("not found"));
        }
    }

    private void complete(Exchange exchange, Dialect dialect) throws IOException {
        ChatRequest request = dialect.read(Json.parse(exchange.body()));
        if (request.wantsSuggestion()) {
            play(Reply.text(" "), exchange, dialect, request);
            return;
        }
        if (request.wantsTitle()) {
            play(Reply.text("Scripted title"), exchange, dialect, request);
            return;
        }
        Reply reply = Script.replyTo(request, log.timesSeen(request.prompt()));
        long call = log.start(request);
        try {
            play(reply, exchange, dialect, request);
        } finally {
            log.finish(call);
        }
    }

    private void play(Reply reply, Exchange exchange, Dialect dialect, ChatRequest request) throws IOException {
        if (reply instanceof Reply.Delayed delayed) {
            exchange.pause(delayed.delay());
            play(delayed.reply(), exchange, dialect, request);
        } else if (reply instanceof Reply.Held held) {
            while (!released.contains(held.key())) {
                exchange.pause(HOLD_CHECK);
            }
            play(held.reply(), exchange, dialect, request);
        } else if (reply instanceof Reply.Failure failure) {
            exchange.respond(failure.status(), error("scripted failure " + failure.status()));
        } else if (reply instanceof Reply.Message message) {
            dialect.write(request, message, false, exchange);
        } else if (reply instanceof Reply.CutShort cut) {
            dialect.write(request, cut.message(), true, exchange);
        }
    }

    private static JsonNode error(String message) {
        return Json.object().set("error", Json.object().put("message", message).put("type", "scripted_error"));
    }
}
