package ocbridge.daemon.managed;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.agent.acp.connection.AcpConnection;
import ocbridge.common.agent.acp.connection.ConnectionEnd;
import ocbridge.common.agent.acp.connection.ConnectionListener;
import ocbridge.common.agent.acp.profile.AgentProfile;
import ocbridge.common.text.Json;

/** Runs a shell script as an ACP agent. As a program, it is a daemon for tests to kill. */
public final class ShellAgent implements ConnectionListener {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    /** The part of a script that answers {@code initialize}. */
    static final String INITIALIZE = "read -r line; echo '{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}'\n";

    final CompletableFuture<ConnectionEnd> ended = new CompletableFuture<>();

    static AgentProfile profile(String product) {
        return () -> product;
    }

    static HostAgentLauncher launcher(Path folder, String... command) {
        return new HostAgentLauncher(
                "test",
                List.of(command),
                Map.of("MODEL_KEY", "open-sesame"),
                Map.of("PATH", System.getenv("PATH"), "LANG", "C", "OTHER_KEY", "not for the agent"),
                profile(""),
                folder,
                folder.resolve("own"),
                null);
    }

    AcpConnection start(Path folder, String script) {
        AcpConnection connection = AcpConnection.open("test", launcher(folder, "sh", "-c", script), this);
        connection.initialize(Json.object(), PATIENCE);
        return connection;
    }

    public static void main(String[] args) throws InterruptedException {
        new ShellAgent().start(Path.of(args[0]), args[1]);
        System.out.println("started");
        Thread.currentThread().join();
    }

    @Override
    public void onNotification(String method, JsonNode params) {}

    @Override
    public Optional<CompletableFuture<JsonNode>> onRequest(String method, JsonNode params) {
        return Optional.empty();
    }

    @Override
    public void onEnd(ConnectionEnd end) {
        ended.complete(end);
    }
}
