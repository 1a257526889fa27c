package ocbridge.console.terminal;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import ocbridge.console.terminal.Viewer.Dismissal;
import org.jspecify.annotations.Nullable;

/** Passes a shell's output to one page at a time, no faster than the page draws it, and keeps the end for the next. */
final class OutputRelay {
    static final int SCROLLBACK_BYTES = 256 * 1024;
    /** Small, since what is on its way must still be drawn after a Ctrl+C. */
    static final int MAX_UNDRAWN_BYTES = 64 * 1024;

    /** Keeps a program that prints without end from taking a whole core while nobody watches. */
    private static final long UNWATCHED_PAUSE_MILLIS = 5;

    private final Scrollback scrollback = new Scrollback(SCROLLBACK_BYTES);
    private final Duration stallTimeout;
    private @Nullable Viewer viewer;
    private long sentUpTo;
    private long undrawn;
    private long unwatchedSince = System.nanoTime();
    private boolean closed;

    /** @param stallTimeout how long a page that draws nothing may hold the shell up */
    OutputRelay(Duration stallTimeout) {
        this.stallTimeout = stallTimeout;
    }

    /** Returns whether the start of the output is lost, so that the page cannot rebuild the screen from it. */
    synchronized boolean attach(Viewer next) {
        dismiss(Dismissal.SHOWN_ELSEWHERE);
        viewer = next;
        undrawn = 0;
        long replayEnd = Math.max(scrollback.start(), sentUpTo);
        send(scrollback.start(), replayEnd);
        next.endReplay();
        send(replayEnd, scrollback.end());
        if (closed) {
            dismiss(Dismissal.ENDED);
        }
        return scrollback.start() > 0;
    }

    synchronized void detach(Viewer leaving) {
        if (isShownBy(leaving)) {
            viewer = null;
            unwatchedSince = System.nanoTime();
            notifyAll();
        }
    }

    synchronized boolean isShownBy(Viewer other) {
        return other.equals(viewer);
    }

    /** Zero while a page shows it. */
    synchronized Duration unwatchedFor() {
        return viewer == null ? Duration.ofNanos(System.nanoTime() - unwatchedSince + 1) : Duration.ZERO;
    }

    /** Returns once there is room for more. */
    synchronized void pass(byte[] output, int length) throws InterruptedException {
        scrollback.append(output, length);
        send(scrollback.end() - length, scrollback.end());
        long deadline = System.nanoTime() + stallTimeout.toNanos();
        while (viewer != null && undrawn >= MAX_UNDRAWN_BYTES) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            if (undrawn >= MAX_UNDRAWN_BYTES && System.nanoTime() - deadline >= 0) {
                dismiss(Dismissal.STALLED);
            }
        }
        if (viewer == null) {
            TimeUnit.MILLISECONDS.timedWait(this, UNWATCHED_PAUSE_MILLIS);
        }
    }

    synchronized void acknowledge(Viewer from, int drawn) {
        if (isShownBy(from)) {
            undrawn = Math.max(0, undrawn - Math.max(0, drawn));
            notifyAll();
        }
    }

    synchronized void close() {
        closed = true;
        dismiss(Dismissal.ENDED);
    }

    private void send(long from, long to) {
        if (viewer != null && from < to) {
            undrawn += to - from;
            sentUpTo = to;
            viewer.show(scrollback.between(from, to));
        }
    }

    private void dismiss(Dismissal reason) {
        Viewer leaving = viewer;
        if (leaving != null) {
            detach(leaving);
            leaving.dismiss(reason);
        }
    }
}
