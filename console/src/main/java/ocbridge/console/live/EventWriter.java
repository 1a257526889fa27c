package ocbridge.console.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

/** Writes server-sent events without blocking, so a slow reader holds no thread. Callers wait for it to be idle. */
final class EventWriter implements WriteListener {
    private final ServletOutputStream output;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Queue<byte[]> unwritten = new ArrayDeque<>();
    private boolean unflushed;
    private boolean idle = true;
    private @Nullable Runnable onIdle;

    EventWriter(ServletOutputStream output) {
        this.output = output;
    }

    CompletableFuture<Boolean> ended() {
        return ended;
    }

    boolean hasEnded() {
        return ended.isDone();
    }

    synchronized boolean isIdle() {
        return idle;
    }

    /** Runs the action once all that was sent has been written. It replaces an action that still waits. */
    synchronized void whenIdle(Runnable action) {
        if (idle) {
            action.run();
        } else {
            onIdle = action;
        }
    }

    synchronized void send(String event, Object data) {
        unwritten.add(("event: " + event + "\ndata: " + Json.MAPPER.valueToTree(data) + "\n\n").getBytes(UTF_8));
        idle = false;
        onWritePossible();
    }

    /** Jetty calls this again whenever the output has said that it is not ready. */
    @Override
    public synchronized void onWritePossible() {
        try {
            while (!idle && !hasEnded() && output.isReady()) {
                byte[] event = unwritten.poll();
                if (event != null) {
                    output.write(event);
                } else if (unflushed) {
                    output.flush();
                } else {
                    idle = true;
                }
                unflushed = event != null;
            }
        } catch (IOException e) {
            end();
        }
        Runnable waiting = onIdle;
        if (idle && waiting != null) {
            onIdle = null;
            waiting.run();
        }
    }

    @Override
    public void onError(Throwable failure) {
        end();
    }

    /** Under the lock, since Jetty gives the output to the connection's next call. */
    synchronized void end() {
        ended.complete(true);
    }
}
