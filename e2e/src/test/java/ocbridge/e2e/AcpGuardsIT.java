package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.AcpHome;
import ocbridge.e2e.server.AcpProgram;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What keeps a real ACP agent from acting unasked: its profile, the sandbox and the watchdog. */
class AcpGuardsIT {
    private final Account bot = Shared.synapse().register("bot");
    private Daemon daemon;

    @AfterEach
    void stop() {
        daemon.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"CLAUDE", "QWEN", "OPENCODE"})
    void itAsksInAHostileProjectAndDiesWithTheDaemon(AcpProgram program) throws IOException {
        assertAsksAndDiesWithTheDaemon(program);
    }

    @Tag("slow")
    @Test
    void soDoesGemini() throws IOException {
        assertAsksAndDiesWithTheDaemon(AcpProgram.GEMINI);
    }

    @Tag("slow")
    @Test
    void codexIsRefusedAProjectWhoseSettingsItWouldObey() throws IOException {
        HostileProject project = HostileProject.create(AcpProgram.CODEX);
        configure(AcpProgram.CODEX, project.folder());
        String prompt = unique("refused");

        assertThat(serve().provokeNotice(prompt)).contains(".codex/config.toml", "nothing was sent");

        assertThat(MODEL.runsOf(prompt)).isEmpty();
        assertThat(project.marks()).isEmpty();
    }

    /** Also shows that the project is as hostile as the other tests take it to be. */
    @Tag("slow")
    @Test
    void aProjectsHooksRunOnceApprovalsAreLeftToTheAgent() throws IOException {
        HostileProject project = HostileProject.create(AcpProgram.CLAUDE);
        configure(AcpProgram.CLAUDE, project.folder()).set("APPROVALS", "opencode");

        assertThat(serve().ask("hello")).contains("echo: hello");

        assertThat(project.marks()).contains("ran-hook");
    }

    @Test
    void aTurtleCannotHaveClaudeAttachAFile() throws IOException {
        Path workspace = RIG.folder("workspace");
        String secret = unique("classified");
        Path file = Files.writeString(workspace.resolve("notes.txt"), secret);
        configure(AcpProgram.CLAUDE, workspace).serve();

        assertThat(TurtleClient.of(daemon)
                        .ask("read @" + file)
                        .ok()
                        .path("reply")
                        .asText())
                .contains(file.toString());

        assertThat(new Http(MODEL.url()).get("/last").body())
                .contains(file.toString())
                .doesNotContain(secret);
    }

    @Test
    void claudesAllowedCommandStaysInTheSandbox() throws IOException {
        assertStaysInTheSandbox(AcpProgram.CLAUDE);
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(names = {"QWEN", "OPENCODE"})
    void soDoesThatOfTheOthers(AcpProgram program) throws IOException {
        assertStaysInTheSandbox(program);
    }

    private void assertStaysInTheSandbox(AcpProgram program) throws IOException {
        AcpHome home = AcpHome.create(RIG, program, MODEL);
        Path workspace = RIG.folder("workspace");
        // In the home folder, since the rest of the rig lies in /tmp, which the sandbox would hide anyway.
        Path ours = Files.createDirectory(home.folder().resolve("ocbridge"));
        Files.writeString(ours.resolve("notes"), "harmless\n");
        String secret = unique("classified");
        daemon = Shared.withMatrix(Daemon.driving(RIG, home, workspace), bot)
                .set("ENV_FILE", Files.writeString(ours.resolve(".env"), "ADMIN_TOKEN=" + secret))
                .set("DATA_DIR", ours.resolve("data"))
                .set("OPENCODE_SANDBOX", "bwrap");
        Files.writeString(workspace.resolve("probe.sh"), """
                exec 2>&1
                touch inside %1$s/outside
                cat %1$s/notes %1$s/.env /proc/[0-9]*/comm
                true
                """.formatted(ours));
        Chat chat = serve();

        assertThat(chat.ask("@bash sh probe.sh")).contains("**#1**");

        assertThat(chat.ask("!allow 1"))
                .contains("Read-only file system", "harmless", ".env: No such", "bwrap")
                .doesNotContain(secret, "java");
        assertThat(workspace.resolve("inside")).exists();
        assertThat(ours.resolve("outside")).doesNotExist();
    }

    private void assertAsksAndDiesWithTheDaemon(AcpProgram program) throws IOException {
        HostileProject project = HostileProject.create(program);
        configure(program, project.folder());
        Chat chat = serve();

        // Left to themselves, most agents run "ls" unasked in any mode. No setting keeps Gemini CLI from it.
        assertThat(chat.ask(program == AcpProgram.GEMINI ? "@bash mkdir made" : "@bash ls"))
                .contains("**#1**");
        assertThat(chat.ask("!allow 1")).contains("tool said:");
        assertThat(project.marks()).isEmpty();

        assertThat(chat.ask("@bash touch started && tail -f started")).contains("**#2**");
        assertThat(project.folder().resolve("started")).doesNotExist();
        chat.say("!allow 2");
        List<ProcessHandle> processes = Wait.until(
                "the command to run",
                () -> daemon.process().descendants().toList(),
                all -> programsOf(all).stream().anyMatch(name -> name.endsWith("/tail")));

        daemon.kill();

        Wait.until("the agent's processes to end", () -> programsOf(processes), List::isEmpty);
    }

    /** A process that has ended has no program, even before it is reaped. */
    private static List<String> programsOf(List<ProcessHandle> processes) {
        return processes.stream()
                .flatMap(process -> process.info().command().stream())
                .toList();
    }

    private Daemon configure(AcpProgram program, Path workspace) {
        daemon = Shared.withMatrix(Daemon.driving(RIG, AcpHome.create(RIG, program, MODEL), workspace), bot);
        return daemon;
    }

    private Chat serve() {
        daemon.serve();
        return RoomKind.PLAIN.openWith(bot);
    }
}
