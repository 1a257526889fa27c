package ocbridge.e2e;

import static java.util.concurrent.TimeUnit.MINUTES;
import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ocbridge.e2e.rig.Child;
import ocbridge.e2e.rig.Installed;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests the last commit, not the working tree. */
class FreshCloneIT {
    @Test
    void onJava25() throws Exception {
        assertBuildsItselfAndRunsTheMainJob(25);
    }

    @Tag("slow")
    @Test
    void onJava17() throws Exception {
        assertBuildsItselfAndRunsTheMainJob(17);
    }

    private static void assertBuildsItselfAndRunsTheMainJob(int java) throws Exception {
        Path clone = RIG.folder("clone");
        Installation.run("git", "clone", Installed.inProject("").toUri().toString(), clone.toString());
        Installation installation = new Installation(clone.resolve("ocbridge"), java);
        Map<String, String> environment =
                Map.of("JAVA_HOME", installation.javaHome().toString());
        List<String> firstRun = List.of(installation.launcher().toString(), "--version");

        try (Child build = RIG.start(RIG.command(RIG.folder("build"), environment, firstRun))) {
            assertThat(build.process().waitFor(15, MINUTES)).as(build.logTail()).isTrue();
            assertThat(build.awaitExit()).as(build.logTail()).isZero();
        }

        assertThat(clone.resolve("daemon/target")).isDirectoryNotContaining("glob:**.tar.gz");
        installation.assertRunsTheMainJob();
    }
}
