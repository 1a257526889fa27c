package ocbridge.daemon.awake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.managed.ProcessIdentity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PausedProcessesTest {
    @TempDir
    Path bin;

    @TempDir
    Path records;

    private final String name = "z" + UUID.randomUUID().toString().substring(0, 8);
    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endWhatWasStarted() {
        started.forEach(Process::destroyForcibly);
    }

    @Test
    void suspendsAndResumesOnlyThoseThatWereRunning() throws Exception {
        long running = sleeper(name);
        long stoppedBefore = sleeper(name);
        long other = sleeper(name + "x");
        signal("STOP", stoppedBefore);
        await().until(() -> isStopped(stoppedBefore));

        try (PausedProcesses paused = PausedProcesses.pause(List.of(name, name), records)) {
            assertThat(paused.pids()).containsExactly(running);
            assertThat(isStopped(running)).isTrue();
            assertThat(isStopped(other)).isFalse();
        }

        assertThat(isStopped(running)).isFalse();
        assertThat(isStopped(stoppedBefore)).isTrue();
        assertThat(records).isEmptyDirectory();
    }

    @Test
    void aNameIsExactTextOfAnyLength() throws Exception {
        String fifteen = name + "-idler";
        long exact = sleeper(fifteen);
        long longer = sleeper(fifteen + "-one");
        sleeper(fifteen + "-two");
        long odd = sleeper(name + ") .*");

        assertThat(PausedProcesses.matching(fifteen)).containsExactly(exact);
        assertThat(PausedProcesses.matching(fifteen + "-one")).containsExactly(longer);
        assertThat(PausedProcesses.matching(name + ".*")).isEmpty();
        try (PausedProcesses paused = PausedProcesses.pause(List.of(name + ") .*"), records)) {
            assertThat(paused.pids()).containsExactly(odd);
        }
        assertThat(isStopped(odd)).isFalse();
    }

    @Test
    void neverMatchesItselfOrItsParent() {
        ProcessHandle self = ProcessHandle.current();
        List<Long> lineage = List.of(self.pid(), self.parent().orElseThrow().pid());

        assertThat(ProcessTable.read())
                .filteredOn(process -> lineage.contains(process.pid()))
                .hasSize(2)
                .allSatisfy(process ->
                        assertThat(PausedProcesses.matching(process.name())).doesNotContain(process.pid()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM", "HUP", "KILL"})
    void aSignalToTheOwnersProcessGroupResumes(String signal) throws Exception {
        long locker = sleeper(name);
        Process owner = owner();
        assertThat(isStopped(locker)).isTrue();

        signal(signal, -owner.pid());

        await().until(() -> !isStopped(locker));
        await().untilAsserted(() -> assertThat(records).isEmptyDirectory());
    }

    @Test
    void leftoversAreResumedOnlyOnceTheOwnerIsDead() throws Exception {
        long locker = sleeper(name);
        Process owner = owner();
        killWatchdogOf(owner.toHandle());

        PausedProcesses.resumeLeftovers(records);
        assertThat(isStopped(locker)).isTrue();

        owner.destroyForcibly().waitFor();
        assertThat(isStopped(locker)).isTrue();
        PausedProcesses.resumeLeftovers(records);
        assertThat(isStopped(locker)).isFalse();
        assertThat(records).isEmptyDirectory();
    }

    @Test
    void closeResumesWithoutTheWatchdog() throws Exception {
        long locker = sleeper(name);
        PausedProcesses paused = PausedProcesses.pause(List.of(name), records);
        killWatchdogOf(ProcessHandle.current());

        paused.close();

        assertThat(isStopped(locker)).isFalse();
        assertThat(records).isEmptyDirectory();
    }

    @Test
    void aReusedPidAndADamagedRecordAreLeftAlone() throws Exception {
        long stranger = sleeper(name);
        signal("STOP", stranger);
        await().until(() -> isStopped(stranger));
        Path stale = Files.write(records.resolve("a.paused"), List.of(stranger + " earlier", stranger + " earlier"));
        Files.writeString(records.resolve("b.paused"), "nonsense");

        PausedProcesses.resumeLeftovers(records);

        assertThat(isStopped(stranger)).isTrue();
        assertThat(stale).doesNotExist();
    }

    @Test
    void suspendsNothingThatItCannotRecord() throws Exception {
        long locker = sleeper(name);
        Path notAFolder = Files.createFile(records.resolve("file"));

        assertThatThrownBy(() -> PausedProcesses.pause(List.of(name), notAFolder))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(name);
        assertThat(isStopped(locker)).isFalse();
    }

    private long sleeper(String called) throws IOException {
        Path program = bin.resolve(called);
        if (!Files.exists(program)) {
            Files.copy(Path.of("/bin/sleep"), program);
        }
        Process process = new ProcessBuilder(program.toString(), "120").start();
        started.add(process);
        await().until(() -> PausedProcesses.matching(called).contains(process.pid()));
        return process.pid();
    }

    private Process owner() throws IOException {
        Process owner = StandInOwner.start("pause", name, records.toString());
        started.add(owner);
        return owner;
    }

    private void killWatchdogOf(ProcessHandle owner) {
        ProcessHandle watchdog = owner.children()
                .filter(child -> ps("args=", child.pid()).contains(records.toString()))
                .findFirst()
                .orElseThrow();
        watchdog.destroyForcibly();
        await().until(() -> ProcessIdentity.of(watchdog.pid()).isEmpty());
    }

    private static void signal(String signal, long target) throws Exception {
        Process kill = new ProcessBuilder("/bin/sh", "-c", "kill -s " + signal + " -- " + target).start();
        assertThat(kill.waitFor()).isZero();
    }

    private static boolean isStopped(long pid) {
        String state = ps("state=", pid);
        assertThat(state).as("the state of a live process").isNotEmpty();
        return state.startsWith("T");
    }

    private static String ps(String column, long pid) {
        try {
            Process ps = new ProcessBuilder("ps", "-ww", "-o", column, "-p", Long.toString(pid)).start();
            return new String(ps.getInputStream().readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
