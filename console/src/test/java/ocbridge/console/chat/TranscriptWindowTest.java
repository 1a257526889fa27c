package ocbridge.console.chat;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import ocbridge.common.agent.Transcript;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TranscriptWindowTest {
    private final List<Transcript.Entry> session = new ArrayList<>();
    private final List<Integer> reads = new ArrayList<>();
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private boolean down;

    private final TranscriptWindow window = new TranscriptWindow(
            this::latest,
            60,
            new Scheduler() {
                @Override
                public Instant now() {
                    return Instant.EPOCH;
                }

                @Override
                public void after(Duration delay, Runnable task) {
                    tasks.add(task);
                }
            },
            () -> {});

    @BeforeEach
    void readALongSession() {
        add(100);
        settle(0, "");
        reads.clear();
    }

    @Test
    void whileNothingChangesNothingIsReadOrPlanned() {
        assertThat(settle(0, "").expiresIn()).isNull();
        assertThat(reads).isEmpty();
    }

    @Test
    void onlyTheTailIsReadAgainAndTheTopStays() {
        add(2);
        assertThat(settle(1, "").transcript().entries()).isEqualTo(session.subList(40, 102));
        add(10);
        assertThat(settle(2, "").transcript().entries()).isEqualTo(session.subList(40, 112));

        assertThat(reads).containsExactly(4, 4, 16);
    }

    @Test
    void messagesThatWereTakenBackGo() {
        session.subList(90, 100).clear();

        assertThat(settle(1, "").transcript().entries()).isEqualTo(session.subList(40, 90));
    }

    @Test
    void streamedTextCostsNoReadAndStaysUntilTheTranscriptIsReadAgain() {
        settle(0, "one");
        settle(0, "one two");
        assertThat(reads).hasSize(1);

        down = true;
        TranscriptWindow.View unread = settle(1, "");
        assertThat(unread.streamed()).isEqualTo("one two");
        assertThat(unread.failure()).isEqualTo(Failure.Kind.UPSTREAM_DOWN);
        assertThat(unread.transcript().entries()).hasSize(60);

        down = false;
        assertThat(settle(2, "").streamed()).isEmpty();
    }

    @Test
    void streamedTextWaitsForAReadThatHasItsPrompt() {
        window.view(new TranscriptWindow.Version("", 1, true, false), "");
        TranscriptWindow.Version streaming = new TranscriptWindow.Version("", 1, true, true);
        assertThat(window.view(streaming, "one").streamed()).isEmpty();

        tasks.remove().run();
        assertThat(window.view(streaming, "one").streamed())
                .as("that read began too early")
                .isEmpty();

        tasks.remove().run();
        assertThat(window.view(streaming, "one two").streamed()).isEqualTo("one two");
    }

    private TranscriptWindow.View settle(long stamp, String streamed) {
        TranscriptWindow.Version version = new TranscriptWindow.Version("", stamp, false, !streamed.isEmpty());
        window.view(version, streamed);
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
        return window.view(version, streamed);
    }

    private void add(int messages) {
        for (int count = 0; count < messages; count++) {
            session.add(new Transcript.Text("message-" + session.size(), "text"));
        }
    }

    private Transcript latest(int messages) {
        if (down) {
            throw new BridgeException(Failure.Kind.UPSTREAM_DOWN, "");
        }
        reads.add(messages);
        int from = Math.max(0, session.size() - messages);
        return new Transcript(List.copyOf(session.subList(from, session.size())), List.of(), from > 0);
    }
}
