package ocbridge.daemon.awake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import ocbridge.common.settings.Finding.Verdict;
import ocbridge.daemon.managed.ProcessIdentity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class SleepInhibitorTest {
    private static final String RUN_THE_COMMAND = "while [ \"${1#-}\" != \"$1\" ]; do shift; done; \"$@\"";

    @TempDir
    Path bin;

    private final Logger logger = (Logger) LoggerFactory.getLogger(SleepInhibitor.class);
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private SleepInhibitor inhibitor;
    private Path calls;

    @BeforeEach
    void listen() throws IOException {
        calls = Files.createFile(bin.resolve("calls"));
        inhibitor = new SleepInhibitor(Map.of("PATH", bin.toString()));
        log.start();
        logger.addAppender(log);
    }

    @AfterEach
    void release() {
        inhibitor.close();
        logger.detachAppender(log);
    }

    @Test
    void holdsOneLockWhileWanted() throws IOException {
        install("systemd-inhibit", RUN_THE_COMMAND);

        inhibitor.hold(true);
        inhibitor.hold(true);
        assertThat(call(0)).contains("--what=sleep:idle:handle-lid-switch --mode=block");
        assertThat(isHeld(0)).isTrue();
        inhibitor.hold(false);
        await().until(() -> !isHeld(0));

        inhibitor.hold(true);
        assertThat(isHeld(1)).isTrue();
        inhibitor.close();
        inhibitor.hold(true);
        await().until(() -> !isHeld(1));
        assertThat(Files.readAllLines(calls)).hasSize(2);
        assertThat(log.list).isEmpty();
    }

    @Test
    void killingTheJvmReleases() throws IOException {
        install("systemd-inhibit", RUN_THE_COMMAND);
        Process owner = StandInOwner.start("inhibit", bin.toString());
        try {
            assertThat(isHeld(0)).isTrue();
        } finally {
            owner.destroyForcibly();
        }
        await().until(() -> !isHeld(0));
    }

    @Test
    void theCheckFindsCaffeinateAndHoldsNothing() throws IOException {
        install("caffeinate", RUN_THE_COMMAND);

        assertThat(inhibitor.check().verdict()).isEqualTo(Verdict.OK);
        assertThat(call(0)).contains(" -i -s ");
        assertThat(isHeld(0)).isFalse();
    }

    @Test
    void aFailingProgramIsReportedOnceAndNotStartedAgain() throws IOException {
        install("systemd-inhibit", "echo 'Failed to connect to bus' >&2; exit 1");

        await().until(() -> {
            inhibitor.hold(true);
            return !log.list.isEmpty();
        });
        inhibitor.hold(true);
        inhibitor.hold(true);

        assertThat(inhibitor.check().text()).contains("Failed to connect to bus");
        assertThat(Files.readAllLines(calls)).as("one to hold, one to check").hasSize(2);
        assertThat(log.list).singleElement().asString().contains("Failed to connect to bus");
    }

    @Test
    void withoutAProgramItWarnsOnce() {
        List.of(true, true, false, true).forEach(inhibitor::hold);

        assertThat(log.list).singleElement().asString().contains("neither systemd-inhibit nor caffeinate");
        assertThat(inhibitor.check().verdict()).isEqualTo(Verdict.WARN);
    }

    private void install(String program, String body) throws IOException {
        Path script = Files.writeString(
                bin.resolve(program), "#!/bin/sh\necho \"$$ $*\" >>'%s'\n%s\n".formatted(calls, body));
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    }

    private String call(int index) {
        return await().until(() -> Files.readAllLines(calls), lines -> lines.size() > index)
                .get(index);
    }

    private boolean isHeld(int index) {
        return ProcessIdentity.of(Long.parseLong(call(index).split(" ", 2)[0])).isPresent();
    }
}
