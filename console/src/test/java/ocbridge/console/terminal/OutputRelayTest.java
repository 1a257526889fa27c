package ocbridge.console.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import ocbridge.console.terminal.Viewer.Dismissal;
import org.junit.jupiter.api.Test;

class OutputRelayTest {
    private static final String FULL_WINDOW = "y".repeat(OutputRelay.MAX_UNDRAWN_BYTES);

    private final RecordingViewer page = new RecordingViewer();
    private OutputRelay relay = new OutputRelay(Duration.ofHours(1));

    @Test
    void theShellWaitsUntilThePageHasDrawn() throws Exception {
        relay.attach(page);
        FutureTask<Boolean> printing = new FutureTask<>(() -> {
            pass(FULL_WINDOW);
            pass("more");
            return true;
        });
        Thread shell = new Thread(printing);
        shell.start();
        await().until(() -> shell.getState() == Thread.State.TIMED_WAITING);
        assertThat(page.text()).isEqualTo(FULL_WINDOW);

        relay.acknowledge(page, FULL_WINDOW.length());

        assertThat(printing.get()).isTrue();
        assertThat(page.text()).isEqualTo(FULL_WINDOW + "more");
    }

    @Test
    void aPageThatNeverDrawsIsLetGo() throws InterruptedException {
        relay = new OutputRelay(Duration.ofMillis(1));
        relay.attach(page);

        pass(FULL_WINDOW);
        pass("more");

        assertThat(page.dismissals).containsExactly(Dismissal.STALLED);
        assertThat(page.text()).isEqualTo(FULL_WINDOW);
    }

    @Test
    void onlyWhatAPageHasAlreadySeenIsMarkedAsAReplay() throws InterruptedException {
        relay.attach(page);
        pass("seen ");
        relay.detach(page);
        pass("unseen");
        RecordingViewer next = new RecordingViewer();

        assertThat(relay.attach(next)).as("the start is lost").isFalse();
        assertThat(next.replayed()).isEqualTo("seen ");
        assertThat(next.text()).isEqualTo("seen unseen");
    }

    @Test
    void unwatchedOutputKeepsOnlyItsEnd() throws InterruptedException {
        pass("y".repeat(3 * OutputRelay.SCROLLBACK_BYTES));
        pass("the end");

        assertThat(relay.attach(page)).as("the start is lost").isTrue();
        assertThat(page.text()).hasSize(OutputRelay.SCROLLBACK_BYTES).endsWith("ythe end");
    }

    private void pass(String output) throws InterruptedException {
        relay.pass(output.getBytes(UTF_8), output.length());
    }
}
