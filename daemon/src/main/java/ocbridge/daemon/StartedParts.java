package ocbridge.daemon;

import java.util.ArrayDeque;
import java.util.Deque;
import ocbridge.common.settings.SetupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops what was started, in the reverse order. A signal may close it while parts are still being added. */
final class StartedParts implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StartedParts.class);

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private boolean closed;

    synchronized <T extends AutoCloseable> T closeOnExit(T part) {
        started.push(part);
        if (closed) {
            close();
            throw new SetupException("Stopped while starting.");
        }
        return part;
    }

    @Override
    public synchronized void close() {
        closed = true;
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Exception e) {
                LOG.warn("A part did not stop cleanly", e);
            }
        }
    }
}
