package ocbridge.console.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import ocbridge.common.concurrent.Scheduler;
import org.junit.jupiter.api.Test;

class PageStreamTest {
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final ByteArrayOutputStream received = new ByteArrayOutputStream();
    private boolean reading = true;
    private String text = "first";
    private int renderings;

    private final EventWriter writer = new EventWriter(new ServletOutputStream() {
        @Override
        public boolean isReady() {
            return reading;
        }

        @Override
        public void setWriteListener(WriteListener listener) {}

        @Override
        public void write(int oneByte) {
            received.write(oneByte);
        }
    });

    private final PageStream stream = new PageStream(this::render, "", writer, new Scheduler() {
        @Override
        public Instant now() {
            return Instant.EPOCH;
        }

        @Override
        public void after(Duration delay, Runnable task) {
            tasks.add(task);
        }
    });

    @Test
    void aBurstOfChangesIsRenderedOnceAndThenNothingIsScheduled() {
        stream.wake();
        stream.wake();
        runTasks();

        assertThat(renderings).isEqualTo(1);
        assertThat(received.toString(UTF_8)).startsWith("event: patch\ndata: {").endsWith("}\n\n");
    }

    @Test
    void nothingIsRenderedForAReaderThatIsBehindAndItThenGetsTheLatest() {
        reading = false;
        for (String next : List.of("first", "skipped", "latest")) {
            text = next;
            stream.wake();
            runTasks();
        }
        assertThat(renderings).isEqualTo(1);

        reading = true;
        writer.onWritePossible();
        runTasks();

        assertThat(received.toString(UTF_8)).contains("first", "latest").doesNotContain("skipped");
    }

    private Rendering render() {
        renderings++;
        return new Rendering(List.of(Fragment.of("live", "<p id=\"text\">" + text + "</p>")), null);
    }

    private void runTasks() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }
}
