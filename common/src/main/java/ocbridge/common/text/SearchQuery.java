package ocbridge.common.text;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What somebody typed into a search box. Case, accents and the form of an apostrophe do not count. */
public final class SearchQuery {
    /** The best first. */
    public enum Match {
        WHOLE_WORDS_OF_NAME,
        WHOLE_WORDS,
        PART_OF_NAME,
        PART,
        NONE
    }

    private static final Pattern ACCENTS = Pattern.compile("\\p{M}+");
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

    private final String phrase;
    private final List<String> words;

    public SearchQuery(String typed) {
        words = SPACES.splitAsStream(fold(typed))
                .filter(word -> !word.isEmpty())
                .toList();
        phrase = fold(typed).strip();
    }

    public boolean isEmpty() {
        return words.isEmpty();
    }

    /**
     * Each typed word must begin a word of the name or the description, or else all that was typed must occur somewhere.
     *
     * @param ids random text, in which a short word would often be found by chance
     */
    public Match match(String name, String description, String ids) {
        String foldedName = fold(name);
        String readable = foldedName + " " + fold(description);
        if (!hasWords(readable, false)
                && !readable.contains(phrase)
                && !fold(ids).contains(phrase)) {
            return Match.NONE;
        }
        if (hasWords(readable, true)) {
            return hasWords(foldedName, true) ? Match.WHOLE_WORDS_OF_NAME : Match.WHOLE_WORDS;
        }
        return foldedName.contains(phrase) ? Match.PART_OF_NAME : Match.PART;
    }

    private boolean hasWords(String text, boolean whole) {
        return words.stream().allMatch(word -> hasWord(text, word, whole));
    }

    private static boolean hasWord(String text, String word, boolean whole) {
        for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
            if (isOutsideWord(text, at - 1) && (!whole || isOutsideWord(text, at + word.length()))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOutsideWord(String text, int at) {
        return at < 0 || at >= text.length() || !Character.isLetterOrDigit(text.charAt(at));
    }

    /** In lower case, and with no accents. */
    public static String fold(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        // Most text is ASCII, and a search folds every row.
        if (lower.chars().allMatch(letter -> letter < 128)) {
            return lower;
        }
        return ACCENTS.matcher(Normalizer.normalize(lower, Normalizer.Form.NFKD))
                .replaceAll("")
                .replace("œ", "oe")
                .replace("æ", "ae")
                .replace('’', '\'');
    }
}
