package ocbridge.matrix.outbox;

import java.time.Duration;
import java.time.Instant;
import java.util.function.IntSupplier;
import ocbridge.common.concurrent.Scheduler;

/**
 * Tracks a default Synapse's limit, which covers all rooms together: a burst of 10, then one event every 5 s. Answers
 * and requests are sent regardless, and wait only for a real 429. Progress messages use only the spare capacity.
 */
public final class SendBudget {
    public enum Limit {
        SYNAPSE,
        OFF
    }

    private static final double BURST = 10;
    private static final double SECONDS_PER_EVENT = 5;

    /** A reaction must leave room for an answer of several chunks; an edit, for reactions too; a receipt, for a request. */
    private static final int RESERVE_FOR_REACTION = 4;

    private static final int RESERVE_FOR_EDIT = RESERVE_FOR_REACTION + 2;
    private static final int RESERVE_FOR_RECEIPT = 1;

    /** If the count falls below this with no 429, the homeserver has no such limit. */
    private static final double NO_LIMIT_THRESHOLD = -2;

    private final Scheduler clock;
    private final IntSupplier busyRooms;
    private boolean limited;
    private double tokens = BURST;
    private double confirmedTokens = BURST;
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
        int reserve = switch (message.role()) {
            case REACTION -> RESERVE_FOR_REACTION;
            default -> message.edits() == null ? RESERVE_FOR_RECEIPT : RESERVE_FOR_EDIT;
        };
        double needed = Math.min(BURST, 1.0 + reserve + busyRooms.getAsInt());
        if (limited && message.role().usesSpareCapacity() && tokens < needed) {
            return false;
        }
        tokens--;
        return true;
    }

    /** Counts only the messages that were accepted, to detect a homeserver with no such limit. */
    synchronized void accepted() {
        refill();
        confirmedTokens--;
        limited &= confirmedTokens >= NO_LIMIT_THRESHOLD;
    }

    /** The homeserver did not count the message. */
    synchronized void failed() {
        tokens = Math.min(BURST, tokens + 1);
    }

    /** The homeserver takes one more event after that wait. */
    synchronized void rateLimited(Duration retryAfter) {
        limited = true;
        tokens = Math.min(0, 1 - retryAfter.toMillis() / 1000.0 / SECONDS_PER_EVENT);
        confirmedTokens = BURST;
        countedAt = clock.now();
    }

    private void refill() {
        Instant now = clock.now();
        double gained = Duration.between(countedAt, now).toMillis() / 1000.0 / SECONDS_PER_EVENT;
        tokens = Math.min(BURST, tokens + gained);
        confirmedTokens = Math.min(BURST, confirmedTokens + gained);
        countedAt = now;
    }
}
