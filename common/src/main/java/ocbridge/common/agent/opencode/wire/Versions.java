package ocbridge.common.agent.opencode.wire;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares the versions that OpenCode reports. */
public final class Versions {
    private static final Pattern RELEASE = Pattern.compile("(\\d{1,9})\\.(\\d{1,9})\\.(\\d{1,9})");

    private Versions() {}

    /** A development build, named "local" or "0.0.0-something", counts as recent. */
    public static boolean isBefore(String version, String release) {
        int[] own = numbers(version);
        return own.length > 0 && !version.startsWith("0.0.0") && Arrays.compare(own, numbers(release)) < 0;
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
