package ocbridge.common.branch;

import java.text.Normalizer;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import ocbridge.common.phrase.Declined;
import ocbridge.common.text.Texts;

/** Makes names that git takes, and that are never an option or a path. */
public final class BranchNames {
    private static final int MAX_TYPED = 80;
    private static final int MAX_FROM_TOPIC = 30;
    private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{N}_]++(?:(?:-++|[./])[\\p{L}\\p{N}_]++)*+");

    private BranchNames() {}

    /** Quotes around it are dropped, and spaces become hyphens. */
    public static String typed(String text) {
        String name = Normalizer.normalize(text, Normalizer.Form.NFC)
                .replaceAll("^[\\s\\h`\"'“‘«]+|[\\s\\h`\"'”’»]+$", "")
                .replaceAll("[\\s\\h'’]+", "-");
        if (name.length() > MAX_TYPED
                || !VALID.matcher(name).matches()
                || name.matches("(?i)head|refs/.*|.*\\.lock(/.*)?")) {
            throw new Declined(BranchPhrase.BAD_NAME, MAX_TYPED);
        }
        return name;
    }

    static String fromTopic(String topic) {
        return "ocbridge/" + unique(topic);
    }

    /** A few words in ASCII, with a random end. */
    static String unique(String text) {
        String words = Normalizer.normalize(Texts.head(text, 200), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        return (Texts.head(words, MAX_FROM_TOPIC).strip() + " "
                        + UUID.randomUUID().toString().substring(0, 4))
                .strip()
                .replace(' ', '-');
    }
}
