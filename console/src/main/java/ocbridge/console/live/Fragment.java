package ocbridge.console.live;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.text.Hashes;

/**
 * A part of a page that is sent whenever it changes.
 *
 * @param parent the id of its container, an element with {@code data-fragments} that is always on the page
 * @param digest stands for the HTML, so that a comparison does not read it
 */
public record Fragment(String parent, String id, String html, long digest) {
    private static final Pattern ROOT_ID = Pattern.compile("<[a-z][^>]*? id=\"([^\"]+)\"");

    /** @param html one element, with an id */
    public static Fragment of(String parent, String html) {
        String element = html.strip();
        Matcher root = ROOT_ID.matcher(element);
        if (!root.lookingAt()) {
            throw new IllegalArgumentException("A fragment of #" + parent + " is not an element with an id");
        }
        long digest = Long.parseUnsignedLong(Hashes.sha256(element), 0, 16, 16);
        return new Fragment(parent, root.group(1), element, digest);
    }
}
