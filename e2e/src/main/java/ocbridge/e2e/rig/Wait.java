package ocbridge.e2e.rig;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Polls until something has happened. */
public final class Wait {
    /** Tells a hang from a busy machine. It measures nothing. */
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("ocbridge.patience", 90));

    private static final long POLL_MILLIS = 100;

    private Wait() {}

    public static void until(String what, BooleanSupplier happened) {
        until(what, happened::getAsBoolean, seen -> seen);
    }

    /** Returns the first observation that passes; giving up shows the last one. */
    public static <T> T until(String what, Supplier<T> observe, Predicate<T> passes) {
        long start = System.nanoTime();
        while (true) {
            T seen = observe.get();
            if (passes.test(seen)) {
                return seen;
            }
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("Waited %d s for %s; saw %s".formatted(PATIENCE.toSeconds(), what, seen));
            }
            Unchecked.run(() -> Thread.sleep(POLL_MILLIS));
        }
    }
}
