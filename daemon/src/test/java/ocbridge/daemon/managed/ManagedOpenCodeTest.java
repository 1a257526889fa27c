package ocbridge.daemon.managed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.managed.ManagedOpenCode.Access;
import okhttp3.Credentials;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManagedOpenCodeTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final String JAVA = System.getProperty("java.home") + "/bin/java";
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    // With no locale, Java cannot read a class path that has an accent.
    private static final String SERVE =
            "LC_ALL=C.UTF-8 exec %s -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp %s %s \"$@\""
                    .formatted(quoted(JAVA), quoted(CLASS_PATH), StandInOpenCode.class.getName());
    private static final String HANG = "exec /bin/sleep 600";

    @TempDir
    Path folder;

    private final OkHttpClient http =
            new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).build();
    private final Map<String, String> environment = new HashMap<>();
    private final List<ManagedOpenCode> supervisors = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();
    private Path state;
    private Path workspace;
    private Path bin;

    @BeforeEach
    void putAStandInOnThePath() throws IOException {
        state = folder.resolve("state");
        workspace = folder.resolve("work space");
        bin = Files.createDirectory(folder.resolve("bin"));
        environment.put("PATH", bin.toString());
        program("opencode", SERVE);
    }

    @AfterEach
    void endEverything() throws IOException {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        supervisors.forEach(ManagedOpenCode::stop);
        if (Files.isRegularFile(state.resolve("server.json"))) {
            saved().process().end();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2"})
    void servesEitherGenerationOnLoopbackUntilStopped(String generation) throws IOException {
        environment.put("GENERATION", generation);
        ManagedOpenCode managed = managed();

        Access access = managed.start();
        long pid = answeringPid(access);
        managed.stop();

        assertThat(access.url().host()).isEqualTo("127.0.0.1");
        assertThat(ProcessIdentity.of(pid)).isEmpty();
    }

    @Test
    void givesItOnlyItsEnvironmentAndKeepsThePasswordPrivate() throws IOException {
        environment.putAll(Map.of("HOME", "/home/user", "OPENCODE_PASSWORD", "x", "OPENCODE_SERVER_USERNAME", "y"));
        program("opencode", "/usr/bin/env >variables; echo \"$@\" >arguments; " + SERVE);

        String password = managed().start().password().value();

        assertThat(Files.readAllLines(workspace.resolve("variables")))
                .filteredOn(line -> !line.matches("(PWD|SHLVL|_|__CF\\w+)=.*"))
                .containsExactlyInAnyOrder(
                        "HOME=/home/user",
                        "PATH=" + bin,
                        "OPENCODE_SERVER_PASSWORD=" + password,
                        "SHELL=" + state.toRealPath().resolve("shell/bash"));
        assertThat(workspace.resolve("arguments")).content().doesNotContain(password);
        assertThat(Files.getPosixFilePermissions(state.resolve("server.json")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void adoptsTheOneLeftRunningAndRestartsItAtTheSameAddress() throws IOException {
        Access access = startAndLeave();
        long pid = answeringPid(access);

        assertThat(managed().start()).isEqualTo(access);
        assertThat(answeringPid(access)).isEqualTo(pid);

        saved().process().end();
        await().ignoreExceptions().until(() -> answeringPid(access) != pid);
    }

    @Test
    void keepsTryingWhileRestartsFail() throws IOException {
        Access access = managed().start();
        program("opencode", "exit 1");

        saved().process().end();
        await().until(() -> launches().size() >= 3);
        program("opencode", SERVE);

        await().ignoreExceptions().until(() -> answeringPid(access) > 0);
    }

    @Test
    void survivesADaemonKilledWhileStartingAndIsNotStartedTwice() throws Exception {
        Process daemon = daemon();
        await().pollInterval(Duration.ofMillis(5)).until(() -> !launches().isEmpty());
        assertThatThrownBy(managed()::start).hasMessageContaining("Another ocbridge is running");

        daemon.destroyForcibly().waitFor();
        Access access = managed().start();

        assertThat(launches()).containsExactly(answeringPid(access));
    }

    @Test
    void leadsItsOwnProcessGroup() throws IOException {
        program("opencode", "kill -0 -$$ && " + SERVE);

        assertThat(answeringPid(managed().start())).isPositive();
    }

    @Test
    void neverRunsIfItCannotBeRecorded() throws IOException {
        Files.createDirectories(state.resolve("server.json/obstacle"));
        Spawner spawner = new Spawner(new StateFolder(state), workspace, environment, null);
        List<ProcessHandle> before = ProcessHandle.current().children().toList();

        assertThatThrownBy(() -> spawner.spawn(bin.resolve("opencode"), state, 0, new Secret("unused")))
                .isInstanceOf(IOException.class);

        await().until(() -> ProcessHandle.current().children().allMatch(before::contains));
        assertThat(launches()).isEmpty();
    }

    @Test
    void leavesAloneAnotherProcessThatHasTheSavedPid() throws IOException {
        Process bystander = new ProcessBuilder("/bin/sleep", "600").start();
        processes.add(bystander);
        new StateFolder(Files.createDirectory(state))
                .save(new ServerProcess(
                        new ProcessIdentity(bystander.pid(), "earlier"), 1, new Secret("old"), "/elsewhere", ""));
        ManagedOpenCode managed = managed();

        managed.start();
        managed.stop();

        assertThat(bystander.isAlive()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "null", "{\"process\":"})
    void startsAfreshFromADamagedStateFile(String content) throws IOException {
        Files.writeString(Files.createDirectory(state).resolve("server.json"), content);

        assertThat(answeringPid(managed().start())).isPositive();
    }

    @Test
    void replacesOneThatWorksInAnotherFolder() throws IOException {
        long old = answeringPid(startAndLeave());
        workspace = folder.resolve("other");

        assertThat(answeringPid(managed().start())).isNotEqualTo(old);
        assertThat(ProcessIdentity.of(old)).isEmpty();
    }

    @Test
    void replacesOneThatNeverAnswers() throws IOException {
        long old = answeringPid(startAndLeave());
        Files.createFile(workspace.resolve("mute-" + old));

        assertThat(answeringPid(managed(Duration.ofSeconds(8)).start())).isNotEqualTo(old);
        assertThat(ProcessIdentity.of(old)).isEmpty();
    }

    @Test
    void pointsToTheLogWhenItExits() throws IOException {
        program("opencode", "echo bad configuration >&2; exit 1");

        assertThatThrownBy(managed()::start)
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("exited while starting", "opencode.log");
        assertThat(state.resolve("opencode.log")).hasContent("bad configuration");
    }

    @Test
    void endsANewOneThatNeverAnswers() throws IOException {
        program("opencode", HANG);

        assertThatThrownBy(managed(Duration.ofSeconds(1))::start).hasMessageContaining("did not answer within 1 s");
        assertThat(saved().process().isRunning()).isFalse();
    }

    @Test
    void stopEndsAWrapperAndItsChildEvenIfTheyIgnoreSigterm() throws IOException {
        program("opencode", "trap '' TERM; (" + SERVE + ") & wait");
        ManagedOpenCode managed = managed();
        long child = answeringPid(managed.start());

        managed.stop();

        assertThat(ProcessIdentity.of(child)).isEmpty();
        assertThat(saved().process().isRunning()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"opencode", "npm"})
    void stopCutsAStartShort(String hanging) throws IOException {
        Files.delete(bin.resolve("opencode"));
        program(hanging, HANG);
        ManagedOpenCode managed = managed();
        CompletableFuture<Access> start = CompletableFuture.supplyAsync(managed::start);
        await().until(() -> !launches().isEmpty());

        managed.stop();

        assertThatThrownBy(start::join).hasCauseInstanceOf(SetupException.class);
        assertThat(ProcessIdentity.of(launches().get(0))).isEmpty();
    }

    @Test
    void rotatesTheLog() throws IOException {
        managed().start();
        Path log = state.resolve("opencode.log");

        Files.write(log, new byte[(int) StateFolder.MAX_LOG_BYTES + 1], StandardOpenOption.APPEND);

        await().until(() -> Files.size(log) == 0);
        assertThat(state.resolve("opencode.log.1")).isNotEmptyFile();
    }

    @Test
    void installsThePinnedVersionOnceAndNeverKeepsHalfAnInstallation() throws IOException {
        Path packaged = Files.move(bin.resolve("opencode"), folder.resolve("packaged"));
        String install = "echo \"$@\"; /bin/mkdir -p \"$3/node_modules/.bin\"; /bin/cp '%s' \"$3/%s\""
                .formatted(packaged, "node_modules/.bin/opencode");
        program("npm", install + "; exit 7");
        assertThatThrownBy(managed()::start).hasMessageContainingAll("npm ended with status 7", "install.log");
        assertThat(state).isDirectoryNotContaining(Files::isDirectory);

        program("npm", install);
        ManagedOpenCode managed = managed();
        managed.start();
        managed.stop();
        assertThat(state.resolve("install.log")).content().contains("@opencode/cli@2.2.5");

        Files.delete(bin.resolve("npm"));
        assertThat(answeringPid(managed().start())).isPositive();
    }

    @Test
    void saysWhatToInstallWhenThereIsNeitherOpenCodeNorNpm() throws IOException {
        Files.delete(bin.resolve("opencode"));

        assertThatThrownBy(managed()::start).hasMessageContainingAll("Neither opencode nor npm", "OPENCODE_BASE_URL");
    }

    @Test
    void namesTheSettingWhenTheWorkspaceIsAFile() throws IOException {
        Files.createFile(workspace);

        assertThatThrownBy(managed()::start).hasMessageContaining("OPENCODE_WORKSPACE");
    }

    private ManagedOpenCode managed() {
        return managed(TIMEOUT);
    }

    private ManagedOpenCode managed(Duration startTimeout) {
        ManagedOpenCode managed = new ManagedOpenCode(state, workspace, environment, null, startTimeout);
        supervisors.add(managed);
        return managed;
    }

    private Access startAndLeave() {
        ManagedOpenCode managed = managed();
        Access access = managed.start();
        managed.leaveRunning();
        return access;
    }

    private Process daemon() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        JAVA, "-cp", CLASS_PATH, StandInDaemon.class.getName(), state.toString(), workspace.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("daemon.log").toFile());
        builder.environment().putAll(environment);
        Process daemon = builder.start();
        processes.add(daemon);
        return daemon;
    }

    private void program(String name, String script) throws IOException {
        Path draft = folder.resolve("draft");
        Files.writeString(draft, "#!/bin/sh\necho $$ >>'%s'\n%s\n".formatted(folder.resolve("launches"), script));
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwx------"));
        Files.move(draft, bin.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private List<Long> launches() throws IOException {
        Path file = folder.resolve("launches");
        return Files.exists(file)
                ? Files.readAllLines(file).stream().map(Long::valueOf).toList()
                : List.of();
    }

    private ServerProcess saved() throws IOException {
        return new StateFolder(state).savedServer().orElseThrow();
    }

    private long answeringPid(Access access) throws IOException {
        Request request = new Request.Builder()
                .url(access.url() + "api/info")
                .header(
                        "Authorization",
                        Credentials.basic("opencode", access.password().value()))
                .build();
        try (Response response = http.newCall(request).execute()) {
            assertThat(response.code()).isEqualTo(200);
            return Long.parseLong(response.body().string());
        }
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }

    private static ConditionFactory await() {
        return Awaitility.await().atMost(TIMEOUT);
    }
}
