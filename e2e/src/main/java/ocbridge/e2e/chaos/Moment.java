package ocbridge.e2e.chaos;

import java.time.Duration;
import java.util.Random;
import java.util.function.BooleanSupplier;
import ocbridge.e2e.rig.Unchecked;

/** When a fault strikes. Left to chance, few would land in the short phases of a turn. */
enum Moment {
    ANY_TIME(1500),
    MODEL_ASKED(400),
    MODEL_DONE(150),
    /** Someone has seen a request, and decides it within about a second. */
    REQUEST_OPEN(1500),
    /** The homeserver has taken a message from the bot, and the daemon has not heard so. */
    SEND_TAKEN(0);

    private static final long POLL_MILLIS = 20;

    private final int longestDelayMillis;

    Moment(int longestDelayMillis) {
        this.longestDelayMillis = longestDelayMillis;
    }

    Duration randomDelay(Random random) {
        return Duration.ofMillis(random.nextInt(longestDelayMillis + 1));
    }

    /** Whether it happened in time. */
    static boolean within(Duration limit, BooleanSupplier happened) {
        long start = System.nanoTime();
        while (!happened.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            Unchecked.run(() -> Thread.sleep(POLL_MILLIS));
        }
        return true;
    }
}
