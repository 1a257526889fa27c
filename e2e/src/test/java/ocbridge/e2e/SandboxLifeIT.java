package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A sandboxed OpenCode is adopted, replaced, revived and stopped as any other. */
class SandboxLifeIT {
    private final Daemon daemon = Daemon.managing(
                    RIG, OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL))
            .set("POLL_MS", 500)
            .set("OPENCODE_SANDBOX", "bwrap");
    private final List<ProcessHandle> seen = new ArrayList<>();

    @AfterEach
    void stop() {
        daemon.close();
        seen.forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    void itOutlivesAKilledDaemonIsAdoptedAndEndsWithAnIdleExit() {
        TurtleClient turtle = TurtleClient.of(daemon.up());
        List<ProcessHandle> first = servers();
        String key = unique("held");
        String job = turtle.submit("@hold " + key);
        MODEL.awaitRun(key);

        daemon.kill();
        daemon.start();
        MODEL.release(key);

        assertThat(turtle.await(job, "done").path("reply").asText()).isEqualTo("echo: @hold " + key);
        assertThat(MODEL.runsOf(key)).hasSize(1);
        assertThat(first).isNotEmpty().allMatch(SandboxLifeIT::isServing);
        assertThat(servers()).isEmpty();
        daemon.terminate();
        awaitEnd(first);
    }

    @Tag("slow")
    @Test
    void oneWithoutTheSandboxIsReplacedAndADeadOneIsRevived() {
        TurtleClient turtle = TurtleClient.of(daemon.unset("OPENCODE_SANDBOX").up());
        List<ProcessHandle> bare = servers();
        daemon.kill();
        daemon.set("OPENCODE_SANDBOX", "bwrap").start();

        awaitEnd(bare);
        assertThat(daemon.log()).contains("the sandbox has changed").doesNotContain("Adopted");

        for (String victim : List.of("opencode", "bwrap")) {
            List<ProcessHandle> old = servers();
            old.stream()
                    .filter(process -> Path.of(process.info().command().orElseThrow())
                            .getFileName()
                            .toString()
                            .startsWith(victim))
                    .findFirst()
                    .orElseThrow()
                    .destroyForcibly();
            awaitEnd(old);
            Wait.until("another OpenCode", () -> turtle.ask("hello").field("reply"), "echo: hello"::equals);
        }
    }

    @Tag("slow")
    @Test
    void doctorTriesTheSandbox() throws IOException {
        Files.createFile(daemon.envFile());

        assertThat(daemon.run("doctor").output()).containsPattern("ok +sandbox").doesNotContain("FAIL");
        assertThat(daemon.dataDir().resolve("opencode/server.json")).content().contains("bwrap");
    }

    /** OpenCode and its wrappers. */
    private List<ProcessHandle> servers() {
        List<ProcessHandle> servers =
                daemon.descendants().stream().filter(SandboxLifeIT::isServing).toList();
        seen.addAll(servers);
        return servers;
    }

    private static void awaitEnd(List<ProcessHandle> servers) {
        Wait.until("OpenCode to end", () -> servers.stream().noneMatch(SandboxLifeIT::isServing));
    }

    /** An orphan that has ended counts as alive until it is reaped, but has no command line any more. */
    private static boolean isServing(ProcessHandle process) {
        return process.info().commandLine().isPresent();
    }
}
