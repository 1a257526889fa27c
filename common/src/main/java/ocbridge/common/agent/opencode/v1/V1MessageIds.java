package ocbridge.common.agent.opencode.v1;

import java.security.SecureRandom;
import java.time.Instant;
import ocbridge.common.agent.MessageId;

/**
 * Before 1.18.15, v1 orders a session by its message ids. It never answers a prompt whose id sorts before an earlier
 * answer's, and answers without end one whose id sorts after its own answer's. Its ids begin with the time, so ours take
 * the time from its clock too: that of the session's latest message.
 */
final class V1MessageIds {
    private static final int COUNTER_BITS = 12;
    private static final long LAST_COUNTER = (1 << COUNTER_BITS) - 1;
    private static final long TIME_AND_COUNTER = (1L << 48) - 1;
    private static final String LETTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final int RANDOM_LETTERS = 14;
    private static final SecureRandom RANDOM = new SecureRandom();

    private V1MessageIds() {}

    /** Sorts after the ids made up to that millisecond, and before those made later. */
    static MessageId after(Instant time) {
        StringBuilder id = new StringBuilder(prefix(time));
        RANDOM.ints(RANDOM_LETTERS, 0, LETTERS.length()).forEach(at -> id.append(LETTERS.charAt(at)));
        return new MessageId(id.toString());
    }

    /** True of an id in another form, and of every id from before the time last wrapped, as it does each 795 days. */
    static boolean sortsAfter(String id, Instant now) {
        return id.compareTo(prefix(now.plusMillis(1))) > 0;
    }

    private static String prefix(Instant time) {
        return "msg_%012x".formatted(((time.toEpochMilli() << COUNTER_BITS) | LAST_COUNTER) & TIME_AND_COUNTER);
    }
}
