package ocbridge.daemon.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import ocbridge.common.action.AgentHealth;
import ocbridge.common.action.BackendLabel;
import ocbridge.common.action.Routing;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.phrase.Language;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Postgres;
import ocbridge.daemon.Daemon;
import ocbridge.daemon.Settings;
import ocbridge.daemon.environment.EnvFile;
import ocbridge.daemon.managed.ManagedOpenCode;
import ocbridge.daemon.setup.MatrixSetup;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.bridge.MatrixBridge;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.proxy.ProxySettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(name = "up", description = "Write a .env if there is none, say how to connect, then serve.")
public final class UpCommand implements Runnable {
    @Override
    public void run() {
        Path envFile = EnvFile.location(System.getenv());
        if (!Files.exists(envFile)
                && !System.getenv().getOrDefault(Postgres.SETTING, "").isBlank()) {
            throw new SetupException(
                    "DATABASE_URL is set in your shell, perhaps for another program, and ocbridge would keep its data there. Run `DATABASE_URL= ocbridge up` to do without it, or write your settings in %s first."
                            .formatted(envFile));
        }
        if (!Files.exists(envFile)) {
            writeFirstSettings(envFile, MatrixSetup.offer(System.getenv()));
            System.out.println("Wrote " + envFile + " with a fresh PROXY_TOKEN.");
        }
        Settings settings = Settings.load(System.getenv());
        ServeCommand.serve(settings, serving -> System.out.println(welcome(settings, serving)));
    }

    private static void writeFirstSettings(Path envFile, String matrix) {
        String text = """
                # ocbridge's settings. .env.example and docs/configuration.md list them all.
                PROXY_TOKEN=%s
                PROXY_HOST=127.0.0.1
                """.formatted(Secret.generate("occ_").value());
        try {
            Files.createFile(
                    envFile, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            Files.writeString(envFile, text + matrix);
        } catch (IOException e) {
            throw new SetupException(
                    "Cannot write %s (%s). Set ENV_FILE to a place that you can write.".formatted(envFile, e), e);
        }
    }

    /** The token is not printed: this output often ends up in a service's log. */
    private static String welcome(Settings settings, Daemon.Serving serving) {
        List<String> lines = new ArrayList<>(List.of("", "ocbridge is up. Ctrl+C stops it.", ""));
        boolean hasSeveral = !settings.backends().further().isEmpty();
        if (!hasSeveral || serving.openCode() != null) {
            lines.addAll(openCode(settings, serving));
        }
        if (hasSeveral) {
            serving.routing().states().forEach(state -> lines.add(backend(state)));
        }
        ProxySettings proxy = settings.proxy();
        Integer port = serving.proxyPort();
        if (proxy != null && port != null) {
            String url = Daemon.localUrl(proxy.host(), port).toString().replaceAll("/$", "");
            lines.add("Turtles   " + url + ", with the PROXY_TOKEN in " + settings.envFile());
            lines.add("          On the turtle: wget run " + url + "/install.lua   (docs/opencc-quickstart.md)");
        }
        lines.add("Matrix    " + matrix(settings.matrix(), serving.matrix()));
        lines.add("Console   " + serving.signInLink() + "   (works once, for 15 minutes)");
        return String.join("\n", lines) + "\n";
    }

    private static List<String> openCode(Settings settings, Daemon.Serving serving) {
        ServerInfo server = serving.openCode();
        if (server == null) {
            return List.of("OpenCode  does not answer yet. Start it, or check OPENCODE_BASE_URL.");
        }
        String workspace = settings.core().workspace();
        List<String> lines = new ArrayList<>();
        lines.add("OpenCode  " + server.version() + (workspace == null ? "" : ", working in " + workspace));
        if (!hasUsableModel(serving.agent(), settings.core().workspace())) {

            lines.add("          It has no usable model. Run `%s auth login`, then restart ocbridge."
                    .formatted(ManagedOpenCode.program(settings.data().openCode(), settings.childEnvironment())));
        }
        return lines;
    }

    private static String backend(Routing.State state) {
        return "Backend   "
                + BackendLabel.of(state, (phrase, values) -> phrase.in(Language.EN, values))
                + (state.isDefault() ? "   (default)" : "")
                + (state.isUp() && state.isUsable() ? "" : "   ./ocbridge doctor says why");
    }

    private static boolean hasUsableModel(AgentHealth agent, @Nullable String workspace) {
        try {
            return agent.hasUsableModel(BackendName.OPENCODE, workspace);
        } catch (BridgeException e) {
            return false;
        }
    }

    private static String matrix(@Nullable MatrixSettings settings, @Nullable MatrixBridge bridge) {
        if (settings == null || bridge == null) {
            return "off. docs/matrix.md says how to switch it on.";
        }
        Instant deadline = Instant.now().plusSeconds(30);
        while (bridge.status().state() == MatrixStatus.State.CONNECTING
                && Instant.now().isBefore(deadline)) {
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
        MatrixStatus status = bridge.status();
        return switch (status.state()) {
            case SYNCING -> "invite " + settings.account().user() + " to a room.";
            case CONNECTING, RETRYING -> "not connected yet, and still trying. " + status.detail();
            case STOPPED -> "STOPPED. " + status.detail();
        };
    }
}
