package ocbridge.console.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.settings.Secret;
import ocbridge.common.workspace.Confinement;
import ocbridge.console.access.Login;
import ocbridge.console.terminal.Viewer.Dismissal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real shells, with no sandbox to end their children for them. */
class TerminalsTest {
    private static final Login LAPTOP = new Login(new Secret("laptop"));
    private static final Login PHONE = new Login(new Secret("phone"));
    private static final WindowSize SIZE = new WindowSize(200, 24);
    /** A job that ignores a hang-up, one whose parent has gone too, and the shell itself. */
    private static final String START_JOBS = "nohup sleep 600 >/dev/null 2>&1 & echo job=$!;"
            + " (trap '' HUP; sleep 600 & echo job=$!); echo job=$$; echo started-$((1 + 1))\r";

    @TempDir
    Path project;

    private final Set<Login> signedIn = new HashSet<>(Set.of(LAPTOP, PHONE));
    private final List<Runnable> scheduled = new ArrayList<>();
    private final Terminals terminals = new Terminals(this::unconfined, signedIn::contains, new Scheduler() {
        @Override
        public Instant now() {
            return Instant.EPOCH;
        }

        @Override
        public void after(Duration delay, Runnable task) {
            scheduled.add(task);
        }
    });

    private record Shown(Terminal terminal, RecordingViewer page) {
        void type(String keys) {
            terminal.type(page, keys.getBytes(UTF_8));
        }

        void awaitText(String text) {
            eventually(() -> page.text().contains(text));
        }
    }

    @AfterEach
    void close() {
        terminals.close();
    }

    @Test
    void aServiceUserGetsAShellInTheProjectThatCanBeResizedAndInterrupted() throws IOException {
        Shown shell = show(LAPTOP, 1);
        shell.terminal().resize(shell.page(), new WindowSize(1_000_000, 31));
        shell.type("sh -c 'pwd; stty size; echo é-$TERM; exec sleep 600'\r");
        shell.awaitText(project.toRealPath() + "\r\n31 1000\r\né-xterm-256color");
        shell.type("\3");
        shell.awaitText("^C");
        shell.type("echo status=$?\r");
        shell.awaitText("status=130");
    }

    @Test
    void signingOutEndsThatBrowsersShellsWithTheirJobs() throws IOException {
        Shown laptop = show(LAPTOP, 1);
        Shown phone = show(PHONE, 1);
        List<ProcessHandle> jobs = startJobs(laptop);

        terminals.endAllOf(LAPTOP);

        awaitEnd(jobs);
        assertThat(laptop.page().dismissals).containsExactly(Dismissal.ENDED);
        phone.type("echo alive-$((1 + 1))\r");
        phone.awaitText("alive-2");
    }

    @Test
    void leavingTheShellEndsItsJobsAndTheNextIsANewOne() throws IOException {
        String id = open(LAPTOP, 1);
        Shown shell = show(LAPTOP, 1);
        List<ProcessHandle> jobs = startJobs(shell);

        shell.type("exit\r");

        awaitEnd(jobs);
        assertThat(open(LAPTOP, 1)).isNotEqualTo(id);
    }

    @Test
    void aLoginThatExpiresLosesItsShellAndGetsNoOther() throws IOException {
        Shown shell = show(LAPTOP, 1);
        signedIn.remove(LAPTOP);

        List.copyOf(scheduled).forEach(Runnable::run);

        assertThat(shell.page().dismissals).containsExactly(Dismissal.ENDED);
        assertThatThrownBy(() -> open(LAPTOP, 1)).hasMessage("Sign in again.");
    }

    @Test
    void aSecondTabTakesTheShellOverAndAnotherBrowserCannot() throws IOException {
        Shown first = show(LAPTOP, 1);
        first.type("kept=$((6 * 7)); echo set-$kept\r");
        first.awaitText("set-42");

        Shown second = show(LAPTOP, 1);
        first.type("kept=0\r");
        second.type("echo still-$kept\r");

        second.awaitText("still-42");
        assertThat(second.page().replayed()).contains("set-42");
        assertThat(first.page().dismissals).containsExactly(Dismissal.SHOWN_ELSEWHERE);
        assertThat(terminals.find(PHONE, open(LAPTOP, 1))).isEmpty();
    }

    @Test
    void oneTooManyReplacesTheLongestUnwatchedOrIsRefused() throws IOException {
        List<Shown> shells = new ArrayList<>();
        for (int conversation = 0; conversation < Terminals.MAX_OPEN; conversation++) {
            shells.add(show(LAPTOP, conversation));
        }
        assertThatThrownBy(() -> open(PHONE, 1)).hasMessageContaining("8 terminals are open");

        shells.get(5).terminal().detach(shells.get(5).page());
        shells.get(2).type("echo later-$((1 + 1))\r");
        shells.get(2).awaitText("later-2");
        shells.get(2).terminal().detach(shells.get(2).page());
        open(PHONE, 1);

        assertThat(shells).filteredOn(shell -> shell.terminal().hasEnded()).containsExactly(shells.get(5));
    }

    @Test
    void aPasteLargerThanThePseudoTerminalsBufferArrivesWhole() throws IOException {
        Shown shell = show(LAPTOP, 1);
        String paste = IntStream.range(0, 30_000).mapToObj(Integer::toString).collect(Collectors.joining("é"));
        shell.type("stty raw -echo; echo raw-$((1 + 1)); head -c %d >pasted; echo done-$((1 + 1))\r"
                .formatted(paste.getBytes(UTF_8).length));
        shell.awaitText("raw-2");

        shell.type(paste);

        shell.awaitText("done-2");
        assertThat(project.resolve("pasted")).content(UTF_8).isEqualTo(paste);
    }

    @Test
    void inputThatNoProgramReadsIsBounded() throws IOException {
        Shown shell = show(LAPTOP, 1);
        shell.type("stty raw -echo; echo deaf-$((1 + 1)); sleep 600\r");
        shell.awaitText("deaf-2");

        for (int paste = 0; paste < 3; paste++) {
            shell.type("x".repeat(InputQueue.MAX_BYTES));
        }

        assertThat(shell.page().dismissals).containsExactly(Dismissal.TOO_MUCH_INPUT);
        terminals.close();
        eventually(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("terminal-")));
    }

    private Confinement.Command unconfined(List<String> words, Path directory) {
        return new Confinement.Command(
                words,
                directory,
                Map.of("PATH", "/usr/bin:/bin", "HOME", project.toString(), "SHELL", "/usr/sbin/nologin"));
    }

    private String open(Login login, int conversation) throws IOException {
        return terminals.open(new Terminals.Key(login, new ConversationId(conversation), project), SIZE);
    }

    private Shown show(Login login, int conversation) throws IOException {
        Shown shown = new Shown(terminals.find(login, open(login, conversation)).orElseThrow(), new RecordingViewer());
        shown.terminal().attach(shown.page(), SIZE);
        return shown;
    }

    private static List<ProcessHandle> startJobs(Shown shell) {
        shell.type(START_JOBS);
        shell.awaitText("started-2");
        List<ProcessHandle> jobs = Pattern.compile("job=(\\d+)")
                .matcher(shell.page().text())
                .results()
                .flatMap(found -> ProcessHandle.of(Long.parseLong(found.group(1))).stream())
                .toList();
        assertThat(jobs).hasSize(3);
        return jobs;
    }

    /** An orphan that has ended counts as alive until it is reaped, but has no program any more. */
    private static void awaitEnd(List<ProcessHandle> jobs) {
        eventually(() -> jobs.stream().allMatch(job -> job.info().command().isEmpty()));
    }

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(30)).until(condition);
    }
}
