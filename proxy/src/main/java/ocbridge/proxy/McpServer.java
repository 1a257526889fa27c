package ocbridge.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import ocbridge.common.agent.SessionId;
import ocbridge.common.text.Json;
import ocbridge.common.turtle.TurtleCalls;
import ocbridge.common.turtle.TurtleTool;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * Offers the turtle's tools to agents, on a loopback port of its own. It is MCP's streamable HTTP with plain JSON answers and no
 * session, so that an agent's next call works after a restart. The SDK's transport would hold a thread for each waiting call.
 */
public final class McpServer implements AutoCloseable {
    public static final String HOST = "127.0.0.1";

    private static final String PATH = "/mcp";
    private static final List<String> PROTOCOLS = List.of("2025-11-25", "2025-06-18", "2025-03-26");
    private static final int INVALID_REQUEST = -32600;
    private static final int NO_SUCH_METHOD = -32601;
    private static final int INVALID_PARAMS = -32602;

    private final TurtleCalls calls;
    private final Javalin server;

    public McpServer(TurtleCalls calls) {
        this.calls = calls;
        server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.threadPool = new QueuedThreadPool(12, 3);
            config.routes.post(PATH, this::serve);
            config.routes.get(PATH, context -> context.status(405));
        });
    }

    public static String url(int port) {
        return "http://" + HOST + ":" + port + PATH;
    }

    public int start(int port) {
        return server.start(HOST, port).port();
    }

    private void serve(Context context) {
        String secret = requireNonNullElse(context.header("Authorization"), "").replaceFirst("^Bearer ", "");
        if (!calls.accepts(secret)) {
            context.status(401);
            return;
        }
        JsonNode request = Json.read(context.body());
        if (request.isObject() && !request.has("id")) {
            context.status(202);
            return;
        }
        switch (request.path("method").asText()) {
            case "initialize" ->
                reply(
                        context,
                        request,
                        "result",
                        greeting(request.at("/params/protocolVersion").asText()));
            case "ping" -> reply(context, request, "result", Json.object());
            case "tools/list" -> reply(context, request, "result", tools());
            case "tools/call" ->
                TurtleTool.named(request.at("/params/name").asText())
                        .ifPresentOrElse(
                                tool -> call(context, request, secret, tool),
                                () -> fail(context, request, INVALID_PARAMS, "No such tool"));
            case "" -> fail(context, request, INVALID_REQUEST, "Not a request");
            default -> fail(context, request, NO_SUCH_METHOD, "No such method");
        }
    }

    private static ObjectNode greeting(String asked) {
        ObjectNode result = Json.object().put("protocolVersion", PROTOCOLS.contains(asked) ? asked : PROTOCOLS.get(0));
        result.putObject("capabilities").putObject("tools");
        result.putObject("serverInfo").put("name", "ocbridge").put("version", "1");
        return result;
    }

    private static ObjectNode tools() {
        ObjectNode result = Json.object();
        for (TurtleTool tool : TurtleTool.values()) {
            ObjectNode listed = result.withArrayProperty("tools")
                    .addObject()
                    .put("name", tool.wireName())
                    .put("description", tool.description())
                    .set("inputSchema", tool.schema());
            // Claude Code would otherwise show the model only its name, and not the rules in its description.
            listed.putObject("_meta").put("anthropic/alwaysLoad", true);
        }
        return result;
    }

    private void call(Context context, JsonNode request, String secret, TurtleTool tool) {
        SessionId caller = Json.text(request.at("/params/_meta").path("ai.opencode/sessionID"))
                .map(SessionId::new)
                .orElse(null);
        context.future(() -> calls.call(secret, caller, tool, request.at("/params/arguments"))
                .thenAccept(answer -> {
                    ObjectNode result = Json.object().put("isError", answer.isError());
                    result.putArray("content").addObject().put("type", "text").put("text", answer.text());
                    reply(context, request, "result", result);
                    answer.delivered().run();
                }));
    }

    private static void fail(Context context, JsonNode request, int code, String message) {
        reply(context, request, "error", Json.object().put("code", code).put("message", message));
    }

    /** Written at once, so that a caller knows it to be out when this returns. */
    private static void reply(Context context, JsonNode request, String field, JsonNode value) {
        ObjectNode response = Json.object().put("jsonrpc", "2.0").set("id", request.get("id"));
        try {
            context.contentType("application/json")
                    .res()
                    .getOutputStream()
                    .write(Json.write(response.set(field, value)).getBytes(UTF_8));
            context.res().flushBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.stop();
    }
}
