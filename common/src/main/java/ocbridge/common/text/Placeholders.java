package ocbridge.common.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Hides from the parser the characters that it would wrongly take for markup. Each becomes one Unicode noncharacter, so
 * positions do not move, and hiding one inside code does no harm.
 */
final class Placeholders {
    private static final String HIDDEN = "\\|[]*&<>:";
    private static final char FIRST = 0xFDD0;
    private static final Pattern RESERVED = Pattern.compile("[\\x{FDD0}-\\x{FDEF}]");
    private static final Pattern BACKTICKS_OR_LINE_END = Pattern.compile("`++|[\\r\\n]");

    /** In each, the group "hide" is hidden. */
    private static final List<Pattern> NOT_MARKUP = List.of(
            // A backslash belongs to a path or a pattern, unless it escapes a backtick or both ends of an emphasis.
            Pattern.compile("(?<!\\S)(?<marks>(?:\\\\[*_]){1,3})[^\\\\\\s][^\\\\\\n]{0,200}+\\k<marks>"
                    + "|(?<hide>\\\\[|\\[\\]]|\\\\(?!`))"),
            // *.java
            Pattern.compile("(?<![^\\s/(\"'])(?<hide>\\*)\\.\\w"),
            // &amp;
            Pattern.compile("(?<hide>&)#?\\w{1,32};"),
            // <xs:element>
            Pattern.compile("(?i)(?<!\\]\\()(?<hide><)(?!https?:|ftp:|mailto:)[a-z][a-z\\d+.-]{1,31}:"),
            // >= 3, and Python's prompt
            Pattern.compile("(?<hide>>(?==)|>>>(?= ))"),
            // [ERROR]: timeout
            Pattern.compile("\\](?<hide>:)(?![ \\t]*+<?https?://)"));

    private Placeholders() {}

    static String hide(String markdown) {
        String text = RESERVED.matcher(markdown).replaceAll("\uFFFD");
        char[] hidden = text.toCharArray();
        for (Pattern pattern : NOT_MARKUP) {
            for (var found = pattern.matcher(text); found.find(); ) {
                for (int at = found.start("hide"); at < found.end("hide"); at++) {
                    hidden[at] = of(text.charAt(at));
                }
            }
        }
        hidePipesInCode(text, hidden);
        return new String(hidden);
    }

    static char of(char character) {
        return (char) (FIRST + HIDDEN.indexOf(character));
    }

    /** In a table, {@code \|} is how a pipe is written. */
    static String restore(String text, boolean inTable) {
        char[] restored = (inTable ? text.replace("" + of('\\') + of('|'), "|") : text).toCharArray();
        for (int at = 0; at < restored.length; at++) {
            int index = restored[at] - FIRST;
            if (index >= 0 && index < HIDDEN.length()) {
                restored[at] = HIDDEN.charAt(index);
            }
        }
        return new String(restored);
    }

    /** A table's row is cut into cells before its code is found. */
    private static void hidePipesInCode(String text, char[] hidden) {
        List<MatchResult> runs = BACKTICKS_OR_LINE_END.matcher(text).results().toList();
        int[] closers = new int[runs.size()];
        Map<String, Integer> nextOnLine = new HashMap<>();
        for (int run = runs.size() - 1; run >= 0; run--) {
            String ticks = runs.get(run).group();
            if (ticks.isBlank()) {
                nextOnLine.clear();
            }
            closers[run] = nextOnLine.getOrDefault(ticks, run);
            nextOnLine.put(ticks, run);
        }
        for (int run = 0; run < runs.size(); run = closers[run] + 1) {
            for (int at = runs.get(run).end(); at < runs.get(closers[run]).start(); at++) {
                if (hidden[at] == '|') {
                    hidden[at] = of('|');
                }
            }
        }
    }
}
