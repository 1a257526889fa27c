package ocbridge.console.terminal;

import java.io.IOException;
import java.time.Duration;
import ocbridge.console.terminal.Viewer.Dismissal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running shell, with a thread for its output and one for its input. It outlives the pages that show it. */
final class Terminal {
    private static final Logger LOG = LoggerFactory.getLogger(Terminal.class);
    private static final Duration STALL_TIMEOUT = Duration.ofMinutes(2);
    private static final int READ_BYTES = 16 * 1024;

    private final Shell shell;
    private final OutputRelay output = new OutputRelay(STALL_TIMEOUT);
    private final InputQueue input = new InputQueue();
    private volatile boolean ended;

    Terminal(Shell shell) {
        this.shell = shell;
    }

    void start() {
        startThread("terminal-output", this::relayOutput);
        startThread("terminal-input", this::relayInput);
    }

    void attach(Viewer viewer, WindowSize size) {
        if (output.attach(viewer)) {
            // A change of size makes a full-screen program draw itself again.
            resize(viewer, new WindowSize(size.columns(), size.rows() + 1));
        }
        resize(viewer, size);
    }

    void detach(Viewer viewer) {
        output.detach(viewer);
    }

    void type(Viewer from, byte[] keys) {
        if (output.isShownBy(from) && !input.offer(keys)) {
            output.detach(from);
            from.dismiss(Dismissal.TOO_MUCH_INPUT);
        }
    }

    synchronized void resize(Viewer from, WindowSize size) {
        if (!ended && output.isShownBy(from)) {
            shell.resize(size);
        }
    }

    void acknowledge(Viewer from, int drawn) {
        output.acknowledge(from, drawn);
    }

    Duration unwatchedFor() {
        return output.unwatchedFor();
    }

    boolean hasEnded() {
        return ended;
    }

    /** Returns once the shell and all that it started have been killed. */
    synchronized void end() {
        if (!ended) {
            ended = true;
            input.close();
            output.close();
            shell.end();
        }
    }

    private void relayOutput() {
        byte[] buffer = new byte[READ_BYTES];
        try {
            try {
                for (int length = shell.read(buffer); length > 0 && !ended; length = shell.read(buffer)) {
                    output.pass(buffer, length);
                }
            } finally {
                end();
                shell.release();
            }
        } catch (IOException | InterruptedException e) {
            LOG.warn("A terminal's output was cut: {}", e.toString());
        }
    }

    private void relayInput() {
        try {
            for (byte[] keys = input.take(); keys.length > 0; keys = input.take()) {
                shell.write(keys);
            }
        } catch (InterruptedException e) {
            LOG.warn("A terminal's input was cut: {}", e.toString());
        }
    }

    private static void startThread(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
    }
}
