package ocbridge.console.thread;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.text.ProjectPaths;

/**
 * A link to one of the project's files.
 *
 * @param line from 1, or 0 if the link names none
 */
record FileLink(String path, int line) {
    private static final Pattern FILE_SCHEME = Pattern.compile("(?i)^file:(?://(?:localhost)?(?=/))?");
    private static final Pattern OTHER_SCHEME = Pattern.compile("(?i)[a-z][a-z\\d+.-]*:");
    /** As in "#L3-L5", ":3:14" and "#a-heading". */
    private static final Pattern PLACE = Pattern.compile("#L?(\\d{1,9})(?![\\da-z])|:(\\d{1,9})(?:[:-]\\d{1,9})?$|#");

    private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    /** Empty unless the target is inside the folder. */
    static Optional<FileLink> parse(String target, String folder) {
        String address = FILE_SCHEME.matcher(target).replaceFirst("");
        Matcher place = PLACE.matcher(address);
        boolean hasPlace = place.find();
        String path = hasPlace ? address.substring(0, place.start()) : address;
        if (OTHER_SCHEME.matcher(path).lookingAt()) {
            return Optional.empty();
        }
        int line = hasPlace ? lineOf(place) : 0;
        return ProjectPaths.relative(decode(path), folder).map(inside -> new FileLink(inside, line));
    }

    private static int lineOf(Matcher place) {
        String digits = place.group(1) != null ? place.group(1) : place.group(2);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    /** In a path, a plus sign is no space, and a percent sign may be just that. */
    private static String decode(String path) {
        return URLDecoder.decode(LONE_PERCENT.matcher(path).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }
}
