package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OwnOpenCode;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A sandboxed OpenCode is adopted, replaced, revived and stopped as any other. */
class SandboxLifeIT {
    private final Daemon daemon = Daemon.managing(
                    RIG, OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL))
            .set("POLL_MS", 500)
            .set("OPENCODE_SANDBOX", "bwrap");

    @AfterEach
    void stop() {
        daemon.close();
    }

    @Test
    void itOutlivesAKilledDaemonIsAdoptedAndEndsWithAnIdleExit() {
        TurtleClient turtle = TurtleClient.of(daemon.up());
        OwnOpenCode first = daemon.startedOpenCode();
        String key = unique("held");
        String job = turtle.submit("@hold " + key);
        MODEL.awaitRun(key);

        daemon.kill();
        daemon.start();
        MODEL.release(key);

        assertThat(turtle.await(job, "done").path("reply").asText()).isEqualTo("echo: @hold " + key);
        assertThat(MODEL.runsOf(key)).hasSize(1);
        assertThat(first.wrappers()).isNotEmpty();
        assertThat(first.isRunning()).as("the first OpenCode is left running").isTrue();
        assertThat(daemon.startedOpenCodes()).as("no other is started").isEmpty();
        daemon.terminate();
        awaitEnd(first);
    }

    @Test
    void oneWithoutTheSandboxIsReplacedAndADeadOneIsRevived() {
        TurtleClient turtle = TurtleClient.of(daemon.unset("OPENCODE_SANDBOX").up());
        OwnOpenCode bare = daemon.startedOpenCode();
        daemon.kill();
        daemon.set("OPENCODE_SANDBOX", "bwrap").start();

        awaitEnd(bare);
        assertThat(daemon.log()).contains("the sandbox has changed").doesNotContain("Adopted");

        for (String victim : List.of("opencode", "bwrap")) {
            OwnOpenCode old = daemon.startedOpenCode();
            old.running(victim).destroyForcibly();
            awaitEnd(old);
            Wait.until("another OpenCode", () -> turtle.ask("hello").field("reply"), "echo: hello"::equals);
        }
    }

    @Test
    void doctorTriesTheSandbox() throws IOException {
        Files.createFile(daemon.envFile());

        assertThat(daemon.run("doctor").output()).containsPattern("ok +sandbox").doesNotContain("FAIL");
        assertThat(daemon.dataDir().resolve("opencode/server.json")).content().contains("bwrap");
    }

    private static void awaitEnd(OwnOpenCode openCode) {
        Wait.until("OpenCode to end", openCode::hasEnded);
    }
}
