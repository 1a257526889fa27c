package ocbridge.common.agent.opencode.v1;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;

/** What a release of v1 can do. */
public record V1Version(String name) {
    public static final String OLDEST = "1.15.13";
    private static final String FIRST_TO_ORDER_BY_TIME = "1.18.15";
    private static final Pattern RELEASE = Pattern.compile("(\\d{1,9})\\.(\\d{1,9})\\.(\\d{1,9})");

    /** @throws BridgeException {@code UPSTREAM_TOO_OLD}, since nothing shows that an older one obeys a session's rules */
    public void requireSupported() {
        if (isBefore(OLDEST)) {
            throw new BridgeException(Failure.Kind.UPSTREAM_TOO_OLD, name + " < " + OLDEST);
        }
    }

    boolean ordersMessagesById() {
        return isBefore(FIRST_TO_ORDER_BY_TIME);
    }

    /** A development build, named "local" or "0.0.0-something", counts as recent. */
    private boolean isBefore(String release) {
        int[] own = numbers(name);
        return own.length > 0 && !name.startsWith("0.0.0") && Arrays.compare(own, numbers(release)) < 0;
    }

    private static int[] numbers(String version) {
        Matcher release = RELEASE.matcher(version);
        return release.lookingAt()
                ? IntStream.rangeClosed(1, 3)
                        .map(part -> Integer.parseInt(release.group(part)))
                        .toArray()
                : new int[0];
    }
}
