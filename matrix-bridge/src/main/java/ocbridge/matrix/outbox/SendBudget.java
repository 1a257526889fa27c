package ocbridge.matrix.outbox;

import java.time.Duration;
import java.time.Instant;
import java.util.function.IntSupplier;
import ocbridge.common.concurrent.Scheduler;

/**
 * Tracks a default Synapse's limit, which covers all rooms together: a burst of 10, then one event every 5 s. Answers
 * and requests are sent regardless, and wait only for a real 429. Progress gets what they are not going to need.
 */
public final class SendBudget {
    public enum Limit {
        SYNAPSE,
        OFF
    }

    private static final double BURST = 10;
    private static final double SECONDS_PER_EVENT = 5;

    /** An edit must leave room for an answer of several chunks; a receipt, for a request. */
    private static final int SPARE_FOR_EDIT = 4;

    private static final int SPARE_FOR_RECEIPT = 1;

    /** This far beyond the limit with no 429, there is no such limit. */
    private static final double OVERDRAWN = -2;

    private final Scheduler clock;
    private final IntSupplier busyRooms;
    private boolean limited;
    private double tokens = BURST;
    private double proven = BURST;
    private Instant countedAt;

    public SendBudget(Limit limit, Scheduler clock, IntSupplier busyRooms) {
        this.clock = clock;
        this.busyRooms = busyRooms;
        limited = limit == Limit.SYNAPSE;
        countedAt = clock.now();
    }

    /** Takes a token if the message may go now. A full bucket always has one, as it would be wasted otherwise. */
    synchronized boolean admit(Outgoing message) {
        refill();
        int spare = message.edits() == null ? SPARE_FOR_RECEIPT : SPARE_FOR_EDIT;
        double needed = Math.min(BURST, 1.0 + spare + busyRooms.getAsInt());
        if (limited && message.role() == Outgoing.Role.PROGRESS && tokens < needed) {
            return false;
        }
        tokens--;
        return true;
    }

    /** Counts what the homeserver took, apart from what is still on its way, to find out that it has no such limit. */
    synchronized void accepted() {
        refill();
        proven--;
        limited &= proven >= OVERDRAWN;
    }

    /** The homeserver did not count the message. */
    synchronized void failed() {
        tokens = Math.min(BURST, tokens + 1);
    }

    synchronized void rateLimited() {
        limited = true;
        tokens = 0;
        proven = BURST;
        countedAt = clock.now();
    }

    private void refill() {
        Instant now = clock.now();
        double gained = Duration.between(countedAt, now).toMillis() / 1000.0 / SECONDS_PER_EVENT;
        tokens = Math.min(BURST, tokens + gained);
        proven = Math.min(BURST, proven + gained);
        countedAt = now;
    }
}
