package ocbridge.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import ocbridge.common.text.Json;
import okhttp3.HttpUrl;

/** Just enough of OpenCode v2 to repeat each prompt. It fails on "fail", and never ends "hang". */
final class EchoingOpenCode implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, JsonNode> sessions = new ConcurrentHashMap<>();
    private final Map<String, JsonNode> lastPrompts = new ConcurrentHashMap<>();
    /** The header with which to call the MCP server that was added last. */
    volatile String mcpAuthorization = "";

    private volatile String mcpName = "";
    final List<String> prompts = new CopyOnWriteArrayList<>();

    EchoingOpenCode() throws IOException {
        server.createContext("/", this::handle);
        server.start();
    }

    HttpUrl url() {
        return HttpUrl.get("http://127.0.0.1:" + server.getAddress().getPort());
    }

    void delete(String session) {
        sessions.remove(session);
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        JsonNode body = Json.read(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        String session = path.startsWith("/api/session/ses_") ? path.split("/")[3] : "";
        if (path.equals("/global/health")) {
            send(exchange, 200, "<!doctype html>");
        } else if (!session.isEmpty() && !sessions.containsKey(session)) {
            send(exchange, 404, "{\"_tag\": \"SessionNotFoundError\"}");
        } else {
            send(exchange, 200, Json.write(Map.of("data", data(path.replaceFirst("ses_[^/]+", "ID"), session, body))));
        }
    }

    private Object data(String route, String session, JsonNode body) {
        if (route.startsWith("/api/experimental/mcp/")) {
            mcpName = route.substring(route.lastIndexOf('/') + 1);
            mcpAuthorization = body.at("/config/headers/Authorization").asText();
        }
        return switch (route) {
            case "/api/mcp" -> List.of(Map.of("name", mcpName, "status", Map.of("status", "connected")));
            case "/api/agent" -> List.of(Map.of("id", "build"));
            case "/api/session" -> {
                String id = "ses_" + UUID.randomUUID();
                sessions.put(id, body);
                yield Map.of("id", id, "location", Map.of("directory", "/workspace"));
            }
            case "/api/session/active" -> {
                Map<String, Object> active = new HashMap<>();
                lastPrompts.forEach((id, prompt) -> {
                    if (prompt.path("text").asText().equals("hang")) {
                        active.put(id, Map.of("type", "running"));
                    }
                });
                yield active;
            }
            case "/api/session/ID" -> sessions.get(session);
            case "/api/session/ID/prompt" -> {
                prompts.add(body.path("text").asText());
                lastPrompts.put(session, body);
                yield body;
            }
            case "/api/session/ID/message" ->
                lastPrompts.containsKey(session) ? newestFirst(lastPrompts.get(session)) : List.of();
            default -> List.of();
        };
    }

    private static List<Object> newestFirst(JsonNode prompt) {
        String text = prompt.path("text").asText();
        Object user = Map.of("type", "user", "id", prompt.path("id"));
        return switch (text) {
            case "hang" -> List.of(user);
            case "fail" ->
                List.of(
                        Map.of("type", "idle", "outcome", "failed", "error", Map.of("message", "provider detail")),
                        user);
            default ->
                List.of(
                        Map.of("type", "idle", "outcome", "succeeded"),
                        Map.of(
                                "type",
                                "assistant",
                                "finish",
                                "stop",
                                "time",
                                Map.of("completed", 1),
                                "content",
                                List.of(Map.of("type", "text", "text", text))),
                        user);
        };
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            byte[] bytes = body.getBytes(UTF_8);
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
