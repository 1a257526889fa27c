package ocbridge.daemon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import ocbridge.common.action.SessionTable;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.agent.opencode.client.OpenCodeClient;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.Logging;
import ocbridge.daemon.Settings;
import ocbridge.daemon.backend.BackendDefinition;
import ocbridge.daemon.managed.ManagedOpenCode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "attach", description = "Open OpenCode's terminal on the daemon's own server.")
public final class AttachCommand implements Callable<Integer> {
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    @Parameters(
            paramLabel = "ID",
            arity = "0..1",
            description = "A conversation's ID in the session table. Its room sees what you type.")
    private @Nullable Long id;

    @Override
    public Integer call() throws InterruptedException {
        new Logging(Logging.Threshold.ERROR, false).apply();
        Settings settings = Settings.load(System.getenv());
        Optional<SessionTable.Details> conversation = Optional.ofNullable(id)
                .map(chosen -> new AdminAccess(System.getenv())
                        .daemon()
                        .post(SessionTable.Details.class, Map.of(), "sessions", chosen.toString(), "attach"));
        Optional<String> session = conversation.map(
                details -> Optional.ofNullable(details.conversation().sessionId())
                        .orElseThrow(() ->
                                new SetupException("That conversation has no session yet. Send it a prompt first.")));
        Endpoint server = conversation
                .flatMap(details -> details.conversation().furtherBackend())
                .map(name -> further(settings, name))
                .orElseGet(() -> own(settings));

        List<String> words =
                new ArrayList<>(List.of(ManagedOpenCode.program(settings.data().openCode(), settings.childEnvironment())
                        .toString()));
        String url = server.url().toString().replaceAll("/$", "");
        Optional<String> folder = conversation
                .map(SessionTable.Details::directory)
                .or(() -> Optional.ofNullable(settings.core().workspace()));
        if (generationOf(server) == ServerInfo.Generation.V1) {
            words.addAll(List.of("attach", url));
            folder.ifPresent(path -> words.addAll(List.of("--dir", path)));
        } else {
            words.addAll(List.of("--server", url));
            // v2 refuses a folder that this machine lacks.
            folder.filter(path -> Files.isDirectory(Path.of(path))).ifPresent(words::add);
        }
        session.ifPresent(chosen -> words.addAll(List.of("--session", chosen)));
        return run(words, environment(settings, server));
    }

    private static Endpoint own(Settings settings) {
        try {
            return settings.external() != null
                    ? settings.external()
                    : ManagedOpenCode.running(settings.data().openCode())
                            .orElseThrow(() -> new SetupException(
                                    "The daemon's OpenCode is not running. Start it with `ocbridge up`."))
                            .endpoint();
        } catch (IOException e) {
            throw new SetupException("DATA_DIR cannot be read: " + e, e);
        }
    }

    private static Endpoint further(Settings settings, String name) {
        return settings.backends().ofKind(BackendDefinition.OpenCode.class).stream()
                .filter(server -> server.name().value().equals(name))
                .map(BackendDefinition.OpenCode::endpoint)
                .findFirst()
                .orElseThrow(() -> new SetupException(
                        "That conversation is on %s, which is not an OpenCode server. Open it in the console."
                                .formatted(name)));
    }

    private static ServerInfo.Generation generationOf(Endpoint server) {
        try (OpenCodeClient client = new OpenCodeClient(server, TIMEOUT)) {
            return client.info().generation();
        } catch (BridgeException e) {
            throw new SetupException(
                    "OpenCode at %s does not answer, or refuses the password. `ocbridge doctor` says which."
                            .formatted(server.url()),
                    e);
        }
    }

    /** The password goes in the environment, where other users cannot read it. */
    private static Map<String, String> environment(Settings settings, Endpoint server) {
        Map<String, String> environment = new HashMap<>(settings.childEnvironment());
        Optional.ofNullable(server.authorization())
                .map(Secret::value)
                .filter(header -> header.startsWith("Basic "))
                .ifPresent(header -> {
                    String[] login = new String(
                                    Base64.getMimeDecoder().decode(header.substring("Basic ".length())), UTF_8)
                            .split(":", 2);
                    environment.put("OPENCODE_SERVER_USERNAME", login[0]);
                    environment.put("OPENCODE_SERVER_PASSWORD", login[login.length - 1]);
                    environment.put("OPENCODE_PASSWORD", login[login.length - 1]);
                });
        if (settings.isSandboxed()) {
            // The terminal runs outside the sandbox, so it must not load plugins that the agent wrote.
            environment.put("OPENCODE_DISABLE_PROJECT_CONFIG", "1");
        }
        return environment;
    }

    private static int run(List<String> words, Map<String, String> environment) throws InterruptedException {
        ProcessBuilder terminal = new ProcessBuilder(words).inheritIO();
        terminal.environment().clear();
        terminal.environment().putAll(environment);
        try {
            return terminal.start().waitFor();
        } catch (IOException e) {
            throw new SetupException("Cannot run %s. Install OpenCode, and put it on PATH.".formatted(words.get(0)), e);
        }
    }
}
