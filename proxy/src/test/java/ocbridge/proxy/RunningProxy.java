package ocbridge.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ocbridge.common.Core;
import ocbridge.common.CoreSettings;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.client.OpenCodeClient;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.text.Json;
import ocbridge.common.turtle.TurtleControl;

/** The proxy on a loopback port, with the real core and database behind it. */
final class RunningProxy implements AutoCloseable {
    static final String TOKEN = "turtle-token";

    record Response(int status, HttpHeaders headers, JsonNode json) {
        String text(String field) {
            return json.path(field).asText();
        }

        void assertError(int expectedStatus, String code) {
            assertThat(status).as("the status of %s", json).isEqualTo(expectedStatus);
            assertThat(text("error")).isEqualTo(code);
            assertThat(text("code")).isEqualTo(code);
            assertThat(text("message")).endsWith(".").hasLineCount(1);
        }
    }

    final EchoingOpenCode openCode = new EchoingOpenCode();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final PooledScheduler scheduler = new PooledScheduler("core", 4);
    private final OpenCodeClient client =
            new OpenCodeClient(new Endpoint(openCode.url(), null), Duration.ofSeconds(30));
    private final Database database;
    private final ProxyServer server;
    private final int port;
    private McpServer mcp;
    int mcpPort;

    RunningProxy(Path folder, Map<String, String> settings) throws IOException {
        Map<String, String> values = new HashMap<>(
                Map.of("PROXY_TOKEN", TOKEN, "PROXY_HOST", "127.0.0.1", "PROXY_PORT", "0", "POLL_MS", "50"));
        values.putAll(settings);
        SettingsReader reader = new SettingsReader(values);
        database = DatabaseFile.open(folder);
        CoreSettings coreSettings = CoreSettings.read(reader, null, List.of());
        Core core = new Core(
                coreSettings, database, Backends.only(coreSettings.openCode(client, scheduler)), null, scheduler);
        ProxySettings proxy = ProxySettings.read(reader).orElseThrow();
        TurtleControl turtles = null;
        if (proxy.mcpPort() != null) {
            turtles =
                    TurtleControl.attach(core, database, scheduler, scheduler::execute, McpServer.url(proxy.mcpPort()));
            mcp = new McpServer(turtles.calls());
            mcpPort = mcp.start(0);
        }
        server = new ProxyServer(core, turtles, database, scheduler, proxy);
        reader.finish();
        core.start();
        port = server.start();
    }

    Response ask(Map<String, ?> fields) {
        return post("/ask", Json.write(fields));
    }

    Response post(String path, String body) {
        return post(path, HttpRequest.BodyPublishers.ofString(body));
    }

    Response post(String path, HttpRequest.BodyPublisher body) {
        return send(to(path).header("Authorization", "Bearer " + TOKEN).POST(body));
    }

    HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    /** Also checks what holds for every response: a request id, JSON, and no CORS. */
    Response send(HttpRequest.Builder builder) {
        HttpResponse<String> response = http.sendAsync(builder.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        assertThat(response.headers().allValues("x-request-id"))
                .as("x-request-id")
                .hasSize(1);
        assertThat(response.headers().firstValue("content-type").orElse("")).startsWith("application/json");
        assertThat(response.headers().firstValue("access-control-allow-origin")).isEmpty();
        return new Response(response.statusCode(), response.headers(), Json.read(response.body()));
    }

    @Override
    public void close() {
        if (mcp != null) {
            mcp.close();
        }
        server.close();
        scheduler.close();
        client.close();
        database.close();
        openCode.close();
    }

    List<String> routes() {
        return server.routes().stream()
                .map(route -> route.method().name() + " " + route.path())
                .toList();
    }
}
