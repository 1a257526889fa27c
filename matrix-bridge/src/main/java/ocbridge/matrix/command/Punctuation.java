package ocbridge.matrix.command;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Removes what a keyboard, or habit, adds around a command. French puts a space before most marks. */
public final class Punctuation {
    /** One mark, for use in a pattern. */
    public static final String MARK = "[.,:;!?…。！？]";

    private static final Pattern ONLY = Pattern.compile("(?:" + MARK + "|[\\s\\h])*+");
    private static final Pattern LEADING = Pattern.compile("^(?:" + MARK + "++|\\h++[:,])?(?:[\\s\\h]++|$)");
    private static final Pattern TRAILING = Pattern.compile("(?<=[\\p{L}\\p{N}])(?:" + MARK + "|[\\s\\h])++$");

    private static final Pattern QUOTED = Pattern.compile("(?s)[`\"'“‘«]\\h*([^`\"“”«»]+?)\\h*[`\"'”’»]");

    private Punctuation() {}

    /** Without the quotes, if they are around all of it. */
    public static String unquoted(String text) {
        Matcher quoted = QUOTED.matcher(text);
        return quoted.matches() ? quoted.group(1) : text;
    }

    public static boolean isAll(String text) {
        return ONLY.matcher(text).matches();
    }

    /** For what follows a word or a number: ", too risky." and " : too risky." give "too risky.". */
    public static String withoutLeading(String text) {
        return LEADING.matcher(text).replaceFirst("");
    }

    static String withoutTrailing(String text) {
        return TRAILING.matcher(text).replaceFirst("");
    }
}
