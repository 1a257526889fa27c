package ocbridge.daemon;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.CoreSettings;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.away.AwaySettings;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Postgres;
import ocbridge.console.ConsoleSettings;
import ocbridge.daemon.backend.BackendDefinition;
import ocbridge.daemon.backend.BackendSettings;
import ocbridge.daemon.backend.BackendSettingsReader;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.environment.EnvFile;
import ocbridge.daemon.managed.Sandbox;
import ocbridge.matrix.MatrixSettings;
import ocbridge.proxy.ProxySettings;
import ocbridge.proxy.TurtleTools;
import org.jspecify.annotations.Nullable;

/**
 * Every setting, read and checked once.
 * @param postgres null if the data is in H2
 *
 * @param external null if the daemon runs its own OpenCode
 * @param proxy null if switched off, as is {@code matrix}
 * @param childEnvironment what a managed OpenCode inherits
 */
public record Settings(
        Path envFile,
        DataFolder data,
        @Nullable Postgres postgres,
        boolean ignoresDatabaseUrl,
        Logging logging,
        @Nullable Endpoint external,
        BackendSettings backends,
        Sandbox.Kind sandbox,
        @Nullable Path awayPolicy,
        CoreSettings core,
        AwaySettings away,
        @Nullable ProxySettings proxy,
        @Nullable MatrixSettings matrix,
        ConsoleSettings console,
        Map<String, String> childEnvironment) {

    private static final Set<String> OUR_SECRETS = Set.of(
            "PROXY_TOKEN",
            "ADMIN_TOKEN",
            "MATRIX_PASSWORD",
            "MATRIX_ACCESS_TOKEN",
            "TRANSCRIBE_API_KEY",
            "OC_AUTH",
            "OPENCODE_SERVER_USERNAME",
            "OPENCODE_SERVER_PASSWORD");

    /** @throws SetupException naming every bad value */
    public static Settings load(Map<String, String> environment) {
        Map<String, String> values = EnvFile.load(environment);
        SettingsReader reader = new SettingsReader(values);
        Path envFile = EnvFile.location(environment).toAbsolutePath().normalize();
        DataFolder data = DataFolder.read(reader);
        Postgres postgres = data.postgres(reader).orElse(null);
        Set<String> secrets = secrets(postgres);
        Endpoint external = endpoint(reader).orElse(null);
        Path workspace =
                reader.path("OPENCODE_WORKSPACE").orElse(external == null ? Workspace.defaultBeside(envFile) : null);
        BackendSettings backends =
                new BackendSettingsReader(reader, values, secrets, localWorkspace(workspace, external, envFile)).read();
        Map<String, String> inherited = new HashMap<>(values);
        inherited.keySet().removeAll(backends.secrets());
        inherited.keySet().removeAll(secrets);

        Settings settings = new Settings(
                envFile,
                data,
                postgres,
                data.ignoresDatabaseUrl(reader),
                Logging.read(reader),
                external,
                backends,
                reader.choice("OPENCODE_SANDBOX", Sandbox.Kind.NONE),
                reader.path("AWAY_POLICY").orElse(null),
                CoreSettings.read(reader, workspace, List.of(envFile, data.path())),
                AwaySettings.read(reader),
                ProxySettings.read(reader).orElse(null),
                MatrixSettings.read(reader, data.matrix(), postgres).orElse(null),
                ConsoleSettings.read(reader),
                Map.copyOf(inherited));
        settings.checkSandbox(reader);
        reader.finish();
        return settings;
    }

    /** A {@code DATABASE_URL} that the daemon does not use may be meant for the agent's project. */
    private static Set<String> secrets(@Nullable Postgres postgres) {
        return postgres == null
                ? OUR_SECRETS
                : Stream.concat(OUR_SECRETS.stream(), Stream.of(Postgres.SETTING))
                        .collect(Collectors.toSet());
    }

    /** An external OpenCode's workspace may be on another machine. */
    private static Path localWorkspace(@Nullable Path workspace, @Nullable Endpoint external, Path envFile) {
        return workspace != null && (external == null || Files.isDirectory(workspace))
                ? workspace
                : Workspace.defaultBeside(envFile);
    }

    private void checkSandbox(SettingsReader reader) {
        if (isSandboxed() && external != null) {
            reader.reject(
                    "OPENCODE_SANDBOX", "holds only an OpenCode that ocbridge runs: unset it, or OPENCODE_BASE_URL");
        }
        // A turtle goes to a backend that is no default if no default suits it, and opencode always does.
        boolean mayLeaveSandbox = backends.ofKind(BackendDefinition.OpenCode.class).stream()
                .anyMatch(server ->
                        !backends.defaultsToOpenCode() || backends.defaults().contains(server.name()));
        if (mayLeaveSandbox && proxy != null && proxy.tools().level() == TurtleTools.Level.ASK) {
            reader.reject(
                    "TURTLE_TOOLS",
                    "may not be ask while a turtle could go to a further server, which the sandbox does not hold: have DEFAULT_BACKEND name opencode, and no server");
        }
        if (!isSandboxed() && proxy != null && proxy.tools().level() == TurtleTools.Level.ASK) {
            reader.reject("TURTLE_TOOLS", "may be ask only with OPENCODE_SANDBOX=bwrap: set that, or choose read");
        }
    }

    public boolean isSandboxed() {
        return sandbox != Sandbox.Kind.NONE;
    }

    List<String> secretNames() {
        return Stream.concat(secrets(postgres).stream(), backends.secrets().stream())
                .toList();
    }

    public List<Path> secretFiles() {
        return core.secretFiles();
    }

    private static Optional<Endpoint> endpoint(SettingsReader reader) {
        Optional<Secret> header = reader.headerSecret("OC_AUTH");
        Optional<Secret> basic = reader.secret("OPENCODE_SERVER_PASSWORD")
                .map(password ->
                        Endpoint.basic(reader.text("OPENCODE_SERVER_USERNAME").orElse("opencode"), password));
        return reader.url("OPENCODE_BASE_URL")
                .or(() -> reader.url("OC_BASE_URL"))
                .map(url -> new Endpoint(url, header.or(() -> basic).orElse(null)));
    }

    @Override
    public String toString() {
        return "Settings of " + envFile;
    }
}
