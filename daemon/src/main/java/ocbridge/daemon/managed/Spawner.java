package ocbridge.daemon.managed;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import org.jspecify.annotations.Nullable;

/** Starts {@code opencode serve} so that it outlives the daemon, and only once its pid is saved. */
final class Spawner {
    /**
     * The child waits for a line, which is sent once its pid is on disk. If the daemon dies first, it reads the end of
     * the pipe and exits. {@code exec} keeps both the pid and the start time.
     */
    private static final String WAIT_THEN_EXEC = "read -r line && exec \"$@\" </dev/null";

    private final StateFolder state;
    private final Path workspace;
    private final Map<String, String> environment;
    private final @Nullable Sandbox sandbox;

    Spawner(StateFolder state, Path workspace, Map<String, String> environment, @Nullable Sandbox sandbox) {
        this.state = state;
        this.workspace = workspace;
        this.environment = environment;
        this.sandbox = sandbox;
    }

    ServerProcess spawn(Path program, Path installation, int port, Secret password) throws IOException {
        Path shell = Files.createDirectories(state.shell());
        List<String> command = new ArrayList<>(SearchPath.of(environment).inOwnSession());
        command.addAll(List.of("/bin/sh", "-c", WAIT_THEN_EXEC, "sh"));
        command.addAll(sandbox == null ? List.of(program.toString()) : sandbox.command(program, installation, shell));
        command.addAll(List.of("serve", "--hostname", ServerProcess.HOST, "--port", Integer.toString(port)));
        Path folder = workspace();
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(state.log().toFile()));
        Map<String, String> variables = builder.environment();
        variables.clear();
        variables.putAll(environment);
        // These would override the credentials: the first on v2, the second on v1.
        variables.remove("OPENCODE_PASSWORD");
        variables.remove("OPENCODE_SERVER_USERNAME");
        variables.put("OPENCODE_SERVER_PASSWORD", password.value());
        new ShellGuard(shell).putInto(variables);

        Process child = builder.start();
        try (OutputStream gate = child.getOutputStream()) {
            ProcessIdentity process = ProcessIdentity.of(child.pid())
                    .orElseThrow(() -> new IOException(command.get(0) + " exited at once; see " + state.log()));
            ServerProcess server = new ServerProcess(process, port, password, folder.toString(), sandboxFingerprint());
            state.save(server);
            gate.write('\n');
            return server;
        }
    }

    void checkSandbox() {
        if (sandbox != null) {
            sandbox.check();
        }
    }

    String sandboxFingerprint() throws IOException {
        return sandbox == null ? "" : sandbox.fingerprint();
    }

    /** The real path of the workspace, which is created if it is missing. */
    Path workspace() {
        try {
            return (Files.isDirectory(workspace) ? workspace : Files.createDirectories(workspace)).toRealPath();
        } catch (IOException e) {
            throw new SetupException(
                    "Cannot create the workspace %s (%s). Set OPENCODE_WORKSPACE to a folder that this user may write."
                            .formatted(workspace, e),
                    e);
        }
    }
}
