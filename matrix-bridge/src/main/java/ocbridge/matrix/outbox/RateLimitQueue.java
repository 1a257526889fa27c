package ocbridge.matrix.outbox;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.matrix.client.RoomId;

/**
 * The rooms that wait out a 429. They all wait for the same send, which goes to the one that was served longest ago.
 * Left to race, a room that floods could win it time after time.
 */
final class RateLimitQueue {
    /** A homeserver may give waits in whole seconds, so those for the same send do not end together. */
    private static final Duration SAME_SEND = Duration.ofMillis(1500);

    private static final Duration HEAD_START = Duration.ofSeconds(1);

    private record Waiting(Instant lastSent, Instant retryAt) {
        boolean precedes(Waiting other) {
            return lastSent.isBefore(other.lastSent) && retryAt.isBefore(other.retryAt.plus(SAME_SEND));
        }
    }

    private final Map<RoomId, Waiting> rooms = new ConcurrentHashMap<>();

    void add(RoomId room, Instant lastSent, Instant retryAt) {
        rooms.put(room, new Waiting(lastSent, retryAt));
    }

    void remove(RoomId room) {
        rooms.remove(room);
    }

    /** By when the rooms before this one have had their try. */
    Instant earliestRetry(RoomId room) {
        Waiting own = rooms.get(room);
        if (own == null) {
            return Instant.EPOCH;
        }
        return rooms.values().stream()
                .filter(other -> other.precedes(own))
                .map(other -> other.retryAt().plus(HEAD_START))
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
    }
}
