package ocbridge.matrix.client;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.concurrent.Scheduler;

/**
 * Tells an outage, which is waited out however long it lasts, from one call that keeps failing while the homeserver is up. Such a call would block its room for good.
 */
public final class PersistentFailures {
    private final MatrixClient client;
    private final Scheduler clock;
    private final Duration limit;
    private final Map<RoomId, Instant> failingSince = new ConcurrentHashMap<>();

    public PersistentFailures(MatrixClient client, Scheduler clock, Duration limit) {
        this.client = client;
        this.clock = clock;
        this.limit = limit;
    }

    /** Notes one more failure in the room. After a true answer the count starts again. */
    public boolean hasFailedTooLong(RoomId room) {
        boolean outage = client.status().state() != MatrixStatus.State.SYNCING;
        boolean tooLong = !outage && clock.hasPassed(limit, failingSince.computeIfAbsent(room, unused -> clock.now()));
        if (outage || tooLong) {
            clear(room);
        }
        return tooLong;
    }

    public void clear(RoomId room) {
        failingSince.remove(room);
    }
}
