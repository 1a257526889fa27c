package ocbridge.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Unchecked;

/** As much of v2 as a plain turn needs, for loads that the real one could not bear beside the daemon. It counts its calls. */
final class FakeOpenCode implements AutoCloseable {
    private static final Pattern SESSION = Pattern.compile("/api/session/(ses_\\w+)(.*)");

    private record Turn(String message, String prompt) {}

    private final int port = Ports.free();
    private final HttpServer server =
            Unchecked.get(() -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 256));
    private final Map<String, JsonNode> rules = new ConcurrentHashMap<>();
    private final Map<String, Turn> turns = new ConcurrentHashMap<>();
    private final Set<String> active = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    final AtomicLong calls = new AtomicLong();
    final AtomicLong statusPolls = new AtomicLong();

    FakeOpenCode() {
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", exchange -> Unchecked.run(() -> serve(exchange)));
        server.start();
    }

    String url() {
        return Ports.url(port);
    }

    /** How many prompts that start with {@code @hold} are still running. */
    int held() {
        return active.size();
    }

    void releaseAll() {
        List.copyOf(active).forEach(this::finish);
    }

    private void finish(String session) {
        active.remove(session);
        events.add("data: {\"type\": \"session.execution.succeeded\", \"data\": {\"sessionID\": \"%s\"}}\n\n"
                .formatted(session));
    }

    private void serve(HttpExchange exchange) throws IOException, InterruptedException {
        calls.incrementAndGet();
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            JsonNode body = Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            if (path.equals("/api/event")) {
                stream(exchange);
                return;
            }
            Matcher session = SESSION.matcher(path);
            String answer = session.matches()
                    ? Json.object()
                            .set("data", inSession(session.group(1), session.group(2), body))
                            .toString()
                    : answer(path, body);
            byte[] bytes = answer.getBytes(UTF_8);
            exchange.sendResponseHeaders(200, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private String answer(String path, JsonNode body) {
        return switch (path) {
            case "/global/health" -> "<html></html>";
            case "/api/info" -> "{\"version\": \"fake\", \"pid\": 1}";
            case "/api/agent" -> "{\"data\": [{\"id\": \"build\", \"permissions\": []}]}";
            case "/api/shell" -> "{\"data\": {\"id\": \"env\", \"exit\": 0}}";
            case "/api/shell/env/output" -> "{\"data\": {\"output\": \"PATH=/bin\"}}";
            case "/api/session" -> {
                String id = "ses_" + UUID.randomUUID().toString().replace("-", "");
                rules.put(id, body.path("permissions"));
                yield "{\"data\": {\"id\": \"%s\", \"location\": {\"directory\": \"/fake\"}}}".formatted(id);
            }
            case "/api/session/active" -> {
                statusPolls.incrementAndGet();
                yield active.stream()
                        .map(id -> '"' + id + "\": {}")
                        .collect(Collectors.joining(",", "{\"data\": {", "}}"));
            }
            default -> "{\"data\": []}";
        };
    }

    private JsonNode inSession(String id, String route, JsonNode body) {
        Turn last = turns.get(id);
        if (route.isEmpty()) {
            return Json.object()
                    .set(
                            "permissions",
                            rules.compute(
                                    id, (unused, old) -> body.has("permissions") ? body.get("permissions") : old));
        } else if (route.equals("/message") && last != null) {
            return messages(last, active.contains(id));
        } else if (route.equals("/prompt")) {
            Turn turn = new Turn(body.path("id").asText(), body.path("text").asText());
            active.add(id);
            turns.put(id, turn);
            if (!turn.prompt().startsWith("@hold")) {
                finish(id);
            }
        }
        return Json.array();
    }

    private static JsonNode messages(Turn turn, boolean running) {
        ArrayNode newestFirst = Json.array();
        if (!running) {
            String text = turn.prompt().startsWith("@long ")
                    ? ScriptedModel.longAnswer(Integer.parseInt(turn.prompt().substring(6)))
                    : "echo: " + turn.prompt();
            newestFirst
                    .addObject()
                    .put("id", turn.message() + "end")
                    .put("type", "idle")
                    .put("outcome", "succeeded");
            ObjectNode answer = newestFirst
                    .addObject()
                    .put("id", turn.message() + "answer")
                    .put("type", "assistant")
                    .put("finish", "stop");
            answer.putObject("time").put("completed", 1);
            answer.putArray("content").addObject().put("type", "text").put("text", text);
        }
        newestFirst.addObject().put("id", turn.message()).put("type", "user");
        return newestFirst;
    }

    /** One queue serves one stream, so a daemon that restarts needs a new fake. */
    private void stream(HttpExchange exchange) throws IOException, InterruptedException {
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(200, 0);
        for (String event = "data: {\"type\": \"server.connected\"}\n\n"; ; event = events.poll(15, TimeUnit.SECONDS)) {
            exchange.getResponseBody()
                    .write(requireNonNullElse(event, ": heartbeat\n\n").getBytes(UTF_8));
            exchange.getResponseBody().flush();
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
