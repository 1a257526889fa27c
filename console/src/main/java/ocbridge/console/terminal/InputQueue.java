package ocbridge.console.terminal;

import java.io.ByteArrayOutputStream;

/** What was typed or pasted and the shell has not taken yet. It spares the server's threads the wait. */
final class InputQueue {
    static final int MAX_BYTES = 1_000_000;

    private ByteArrayOutputStream waiting = new ByteArrayOutputStream();
    private boolean closed;

    /** Returns false, and keeps none of it, if there is no room. */
    synchronized boolean offer(byte[] input) {
        if (waiting.size() + input.length > MAX_BYTES) {
            return false;
        }
        waiting.writeBytes(input);
        notifyAll();
        return true;
    }

    /** Waits for input. Empty once it is closed. */
    synchronized byte[] take() throws InterruptedException {
        while (waiting.size() == 0 && !closed) {
            wait();
        }
        byte[] input = closed ? new byte[0] : waiting.toByteArray();
        waiting = new ByteArrayOutputStream();
        return input;
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }
}
