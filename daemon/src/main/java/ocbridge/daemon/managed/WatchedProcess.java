package ocbridge.daemon.managed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.agent.acp.connection.AgentProcess;
import ocbridge.common.workspace.Confinement.Command;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An agent beside a watchdog: a shell that kills the agent's whole tree when its pipe from this JVM closes. A stop and
 * a SIGKILL of the daemon thus take the same path.
 */
final class WatchedProcess implements AgentProcess {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedProcess.class);
    private static final String MARKER = "OCBRIDGE_AGENT_RUN";
    private static final int KILL_TIMEOUT_SECONDS = 10;

    /** The agent starts only once it is sent a line, which tells that its watchdog runs. */
    private static final String WAIT_THEN_EXEC = "read -r line && exec \"$@\"";

    private final Process agent;
    private final Process watchdog;
    private final Set<String> secrets;

    private WatchedProcess(Process agent, Process watchdog, Set<String> secrets) {
        this.agent = agent;
        this.watchdog = watchdog;
        this.secrets = secrets;
    }

    static WatchedProcess start(Command command, Set<String> secrets) throws IOException {
        String run = UUID.randomUUID().toString();
        ProcessBuilder builder = shellInOwnSession(WAIT_THEN_EXEC, "sh", command.words())
                .directory(command.directory().toFile());
        builder.environment().putAll(command.environment());
        builder.environment().put(MARKER, run);
        Process agent = builder.start();
        try {
            WatchedProcess process = new WatchedProcess(agent, startWatchdog(agent, MARKER + "=" + run), secrets);
            // An agent must not go on unwatched if someone kills its watchdog.
            CompletableFuture<?> unused = process.watchdog.onExit().thenRun(process::killDescendants);
            process.release();
            return process;
        } catch (IOException e) {
            agent.destroyForcibly();
            throw e;
        }
    }

    private static Process startWatchdog(Process agent, String marker) throws IOException {
        try (InputStream script = requireNonNull(WatchedProcess.class.getResourceAsStream("agent-watchdog.sh"))) {
            ProcessBuilder builder = shellInOwnSession(
                            new String(script.readAllBytes(), UTF_8),
                            "ocbridge-agent-watchdog",
                            List.of(Long.toString(agent.pid()), marker))
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD);
            builder.environment()
                    .put(
                            "PATH",
                            SearchPath.SYSTEM.folders() + ":"
                                    + SearchPath.of(System.getenv()).folders());
            return builder.start();
        }
    }

    private static ProcessBuilder shellInOwnSession(String script, String name, List<String> arguments) {
        List<String> words = new ArrayList<>(SearchPath.of(System.getenv()).inOwnSession());
        words.addAll(List.of("/bin/sh", "-c", script, name));
        words.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(words);
        builder.environment().clear();
        return builder;
    }

    private void release() throws IOException {
        try {
            stdin().write('\n');
            stdin().flush();
        } catch (IOException e) {
            kill();
            throw e;
        }
    }

    @Override
    public OutputStream stdin() {
        return agent.getOutputStream();
    }

    @Override
    public InputStream stdout() {
        return agent.getInputStream();
    }

    @Override
    public InputStream stderr() {
        return agent.getErrorStream();
    }

    @Override
    public Set<String> secrets() {
        return secrets;
    }

    @Override
    public int waitFor() throws InterruptedException {
        return agent.waitFor();
    }

    @Override
    public void kill() {
        try {
            watchdog.getOutputStream().close();
            if (!watchdog.waitFor(KILL_TIMEOUT_SECONDS, SECONDS)) {
                LOG.warn("Some processes of the agent with pid {} have not ended yet", agent.pid());
            }
        } catch (IOException e) {
            killDescendants();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void killDescendants() {
        if (agent.isAlive()) {
            List<ProcessHandle> descendants = agent.descendants().toList();
            // Process.destroyForcibly would also close the pipes, and wait for a write that is stuck.
            agent.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
