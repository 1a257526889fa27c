package ocbridge.daemon.managed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.daemon.managed.ShellAgent.INITIALIZE;
import static ocbridge.daemon.managed.ShellAgent.PATIENCE;
import static ocbridge.daemon.managed.ShellAgent.launcher;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.agent.acp.connection.AcpConnection;
import ocbridge.common.agent.acp.connection.AcpConnection.Limits;
import ocbridge.common.agent.acp.connection.ConnectionEnd;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostAgentLauncherTest {
    /** Children that ignore every polite signal, and hide in each way but all at once. They hold the agent's pipes. */
    private static final String TREE = """
            trap '' HUP INT TERM
            echo 'echo $$ >> pids; exec sleep 300' > child
            echo $$ > pids
            sh child &
            setsid env -i /bin/sh child &
            (setsid sh child &)
            (env -i /bin/sh child &)
            setsid sh -c '(env -i /bin/sh child &); exec sh child' &
            until [ "$(wc -l < pids)" -eq 7 ]; do sleep 0.05; done
            """ + INITIALIZE + "read -r line; exit 3";

    private final ShellAgent agent = new ShellAgent();
    private List<ProcessIdentity> tree = List.of();

    @TempDir
    Path folder;

    @AfterEach
    void endWhatIsLeft() {
        tree.forEach(ProcessIdentity::end);
    }

    @Test
    void aStopEndsTheWholeTreeAndNoOtherAgent() throws IOException {
        try (AcpConnection other = new ShellAgent().start(folder, INITIALIZE + "exec sleep 300")) {
            AcpConnection connection = agent.start(folder, TREE);
            readTree();

            connection.close();

            assertThat(tree).noneMatch(ProcessIdentity::isRunning);
            assertThat(agent.ended.join()).isEqualTo(new ConnectionEnd.Closed());
            assertThat(other.isOpen()).isTrue();
        }
    }

    @Test
    void aCrashEndsTheWholeTreeBeforeItIsReported() throws IOException {
        // With its parent gone, a child needs the agent's session or its environment to be found.
        AcpConnection connection = agent.start(folder, TREE.replace("setsid env -i", "setsid"));
        readTree();

        assertThatThrownBy(() -> connection.call("session/prompt", Json.object(), PATIENCE))
                .hasMessage("the agent exited with code 3");
        assertThat(tree).noneMatch(ProcessIdentity::isRunning);
    }

    @Test
    void aKilledDaemonLeavesNothing() throws IOException, InterruptedException {
        // The agent outlasts its input, as Qwen does.
        String script = TREE.replace("exit 3", "exec sleep 300");
        Process daemon = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        ShellAgent.class.getName(),
                        folder.toString(),
                        script)
                .start();
        List<ProcessIdentity> children;
        try {
            assertThat(daemon.inputReader(UTF_8).lines().anyMatch("started"::equals))
                    .isTrue();
            readTree();
            children = daemon.children()
                    .flatMap(child -> ProcessIdentity.of(child.pid()).stream())
                    .toList();
        } finally {
            daemon.destroyForcibly();
        }

        assertThat(children).as("the agent and its watchdog").hasSize(2);
        while (Stream.concat(tree.stream(), children.stream()).anyMatch(ProcessIdentity::isRunning)) {
            Thread.sleep(20);
        }
    }

    @Test
    void anAgentThatDoesNotReadBlocksNoCallerAndIsEnded() {
        AcpConnection connection = AcpConnection.open(
                "test", launcher(folder, "sleep", "300"), agent, new Limits(1024, Duration.ofMillis(200)));

        assertThatThrownBy(() ->
                        connection.call("session/prompt", Json.object().put("text", "x".repeat(4 << 20)), PATIENCE))
                .hasMessage("the agent stopped reading its input");
    }

    @Test
    void aFailedStartQuotesWhatWasPrintedWithoutTheKey() {
        assertThatThrownBy(() -> agent.start(folder, "echo 'Usage: agent --acp'; echo \"bad $MODEL_KEY\" >&2; exit 2"))
                .hasMessage("the agent exited with code 2; it printed: Usage: agent --acp | bad [hidden]");
    }

    @Test
    void aCommandThatCannotRunIsNamed() throws IOException {
        Path plain = Files.createFile(folder.resolve("plain"));

        assertThatThrownBy(() -> AcpConnection.open("test", launcher(folder, "no-such-agent"), agent))
                .hasMessageContaining("no-such-agent is not on PATH");
        assertThatThrownBy(launcher(folder, plain.toString())::launch).hasMessageEndingWith("plain is not executable");
        assertThatThrownBy(launcher(folder, plain + "2")::launch).hasMessageEndingWith("plain2 does not exist");
    }

    @Test
    void theAgentGetsOnlyTheBasicsAndItsOwnVariables() throws IOException {
        agent.start(folder, "env > variables; " + INITIALIZE + "exec sleep 300").close();

        assertThat(Files.readAllLines(folder.resolve("variables")))
                .map(line -> line.split("=")[0])
                .filteredOn(name -> !name.matches("PWD|OLDPWD|SHLVL|_"))
                .containsExactlyInAnyOrder("PATH", "LANG", "MODEL_KEY", "OCBRIDGE_AGENT_RUN");
    }

    private void readTree() throws IOException {
        tree = Files.readAllLines(folder.resolve("pids")).stream()
                .flatMap(pid -> ProcessIdentity.of(Long.parseLong(pid)).stream())
                .toList();
        assertThat(tree).hasSize(7);
    }
}
