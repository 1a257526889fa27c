package ocbridge.common.storage;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import okhttp3.Interceptor;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Holds back what the daemon does to the outside world, while it is not sure to be the active one. It belongs to the whole process,
 * and is always open unless a {@link Lease} runs it.
 */
public final class Fence {
    private static final Duration PAUSE = Duration.ofMillis(20);

    /** By both clocks: the steady one stands still while a machine sleeps, and the other can be set back. */
    private record Deadline(long nanos, long millis) {}

    private static volatile @Nullable Deadline openUntil;

    private Fence() {}

    /** Returns once the daemon may act. One that was replaced ends instead. */
    public static void await() {
        while (!isOpen()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new BridgeException(Failure.Kind.STORAGE, "the daemon is stopping");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    /** As a network interceptor, it runs just before a request is written. */
    public static Response intercept(Interceptor.Chain chain) throws IOException {
        while (!isOpen()) {
            if (chain.call().isCanceled()) {
                throw new InterruptedIOException("the database does not answer");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return chain.proceed(chain.request());
    }

    static boolean isOpen() {
        Deadline until = openUntil;
        return until == null || (System.nanoTime() - until.nanos() < 0 && System.currentTimeMillis() < until.millis());
    }

    static void openFor(Duration duration) {
        openUntil =
                new Deadline(System.nanoTime() + duration.toNanos(), System.currentTimeMillis() + duration.toMillis());
    }

    static void close() {
        openFor(Duration.ZERO);
    }

    static void remove() {
        openUntil = null;
    }
}
