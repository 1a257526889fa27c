package ocbridge.common.agent.acp.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import ocbridge.common.storage.Fence;

/** Writes lines in order on a thread of its own, so that a full pipe blocks no caller. */
final class LineWriter implements Runnable {
    private static final int CHUNK_BYTES = 32 * 1024;

    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private final OutputStream output;
    private final Duration timeout;
    private final Runnable onStalled;
    private final Runnable onClosed;

    /** @param onStalled runs when the other side has read nothing for the timeout */
    LineWriter(OutputStream output, Duration timeout, Runnable onStalled, Runnable onClosed) {
        this.output = output;
        this.timeout = timeout;
        this.onStalled = onStalled;
        this.onClosed = onClosed;
    }

    void add(String line) {
        lines.add(line);
    }

    /** Runs until it is interrupted, or the pipe breaks. */
    @Override
    public void run() {
        try (output) {
            while (true) {
                byte[] line = (lines.take() + "\n").getBytes(UTF_8);
                Fence.await();
                for (int start = 0; start < line.length; start += CHUNK_BYTES) {
                    write(line, start, Math.min(CHUNK_BYTES, line.length - start));
                }
            }
        } catch (IOException e) {
            onClosed.run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void write(byte[] bytes, int start, int length) throws IOException {
        CompletableFuture<?> alarm =
                new CompletableFuture<Boolean>().completeOnTimeout(true, timeout.toMillis(), MILLISECONDS);
        CompletableFuture<?> unused = alarm.thenRunAsync(onStalled);
        try {
            output.write(bytes, start, length);
            output.flush();
        } finally {
            alarm.cancel(false);
        }
    }
}
