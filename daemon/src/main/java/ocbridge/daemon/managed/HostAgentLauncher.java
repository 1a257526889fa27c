package ocbridge.daemon.managed;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import ocbridge.common.agent.acp.connection.AgentLauncher;
import ocbridge.common.agent.acp.connection.AgentProcess;
import ocbridge.common.agent.acp.profile.AgentProfile;
import ocbridge.common.agent.acp.profile.AgentProfile.Launch;
import ocbridge.common.settings.SetupException;
import ocbridge.common.workspace.Confinement.Command;
import org.jspecify.annotations.Nullable;

/** Starts an ACP backend's command on this machine, as its profile says, in the sandbox if there is one. */
public final class HostAgentLauncher implements AgentLauncher {
    private static final Pattern SECRET_NAME = Pattern.compile("(?i)KEY|TOKEN|SECRET|PASSWORD");
    private static final int MIN_SECRET_LENGTH = 6;

    private final String name;
    private final Launch configured;
    private final AgentProfile profile;
    private final Path workspace;
    private final Path folder;
    private final @Nullable Sandbox sandbox;

    /**
     * @param name the backend's
     * @param variables those that the backend's settings give it
     * @param environment the daemon's, of which the agent gets only the basics, such as PATH and HOME
     * @param folder the daemon's own for this backend, which the sandbox lets the agent read
     * @param sandbox null for none
     */
    public HostAgentLauncher(
            String name,
            List<String> command,
            Map<String, String> variables,
            Map<String, String> environment,
            AgentProfile profile,
            Path workspace,
            Path folder,
            @Nullable Sandbox sandbox) {
        Map<String, String> given = HostConfinement.basics(environment);
        given.putAll(variables);
        this.name = name;
        this.configured = new Launch(List.copyOf(command), Map.copyOf(given));
        this.profile = profile;
        this.workspace = workspace;
        this.folder = folder;
        this.sandbox = sandbox;
    }

    @Override
    public AgentProcess launch() throws IOException {
        try {
            Files.createDirectories(folder);
            Launch launch = profile.launch(configured, folder.toRealPath());
            Map<String, String> environment = new HashMap<>(launch.environment());
            if (profile.needsShellGuard()) {
                new ShellGuard(folder).putInto(environment);
            }
            List<String> words = new ArrayList<>(launch.command());
            words.set(0, find(words.get(0), environment).toString());
            if (!Files.isDirectory(workspace)) {
                throw new IOException("the workspace %s is missing".formatted(workspace));
            }
            Path start = profile.loadsItsFirstFolder() ? Files.createDirectories(folder.resolve("empty")) : workspace;
            if (sandbox != null) {
                AgentFolders own = AgentFolders.of(profile.name(), name, environment);
                own.create();
                words = sandbox.wrapAgent(words, workspace, start, own, folder);
            }
            return WatchedProcess.start(new Command(words, start, environment), secretsIn(environment));
        } catch (SetupException | FileSystemException e) {
            throw new IOException(e instanceof SetupException ? e.getMessage() : "cannot write " + e.getMessage(), e);
        }
    }

    private static Path find(String program, Map<String, String> environment) throws IOException {
        if (!program.contains("/")) {
            return SearchPath.of(environment)
                    .find(program)
                    .orElseThrow(() -> new IOException(
                            "the command %s is not on PATH; install it, or give its full path".formatted(program)));
        }
        Path file = Path.of(program).toAbsolutePath();
        if (!Files.isRegularFile(file) || !Files.isExecutable(file)) {
            throw new IOException(
                    "the command %s %s".formatted(file, Files.exists(file) ? "is not executable" : "does not exist"));
        }
        return file;
    }

    private static Set<String> secretsIn(Map<String, String> environment) {
        return environment.entrySet().stream()
                .filter(variable -> SECRET_NAME.matcher(variable.getKey()).find())
                .map(Map.Entry::getValue)
                .filter(value -> value.length() >= MIN_SECRET_LENGTH)
                .collect(toUnmodifiableSet());
    }
}
