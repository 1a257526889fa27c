package ocbridge.common.text;

import java.time.Duration;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lengths here count code points, so that no cut falls inside a character. */
public final class Texts {
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\n\\t]]");

    private static final int MAX_NAMES = 20;
    private static final int MAX_NAME = 80;

    private Texts() {}

    /** Spells out the characters that could hide or reorder part of a command. */
    public static String visible(String text) {
        return INVISIBLE
                .matcher(text)
                .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
    }

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    public static String head(String text, int length) {
        return length(text) <= length ? text : text.substring(0, text.offsetByCodePoints(0, length));
    }

    public static String tail(String text, int length) {
        return length(text) <= length ? text : text.substring(text.offsetByCodePoints(text.length(), -length));
    }

    /** Safe in a log line, a title or a terminal: no line break and no escape sequence. */
    public static String oneLine(String text, int length) {
        String line = BREAKS.matcher(text).replaceAll(" ").strip();
        return length(line) <= length ? line : head(line, length - 1) + "…";
    }

    /** "4 s", "2 min 5 s", "1 h 30 min": the same in English and French. */
    public static String duration(Duration duration) {
        long seconds = Math.max(0, duration.toSeconds());
        if (seconds < 60) {
            return seconds + " s";
        }
        return seconds < 3600
                ? "%d min %d s".formatted(seconds / 60, seconds % 60).replace(" 0 s", "")
                : "%d h %d min".formatted(seconds / 3600, seconds / 60 % 60).replace(" 0 min", "");
    }

    /** The first few names on one line, and how many there are if that is not all. */
    public static String firstNames(Collection<String> names) {
        return names.stream()
                        .limit(MAX_NAMES)
                        .map(name -> oneLine(name, MAX_NAME))
                        .collect(Collectors.joining(", "))
                + (names.size() > MAX_NAMES ? ", … (" + names.size() + ")" : "");
    }
}
