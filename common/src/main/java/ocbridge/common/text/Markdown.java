package ocbridge.common.text;

import java.util.regex.Pattern;

/** Builds Markdown around text that must stay exactly as it is. */
public final class Markdown {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private Markdown() {}

    public static String codeBlock(String language, String text) {
        String fence = "`".repeat(Math.max(3, longestRun(text) + 1));
        return fence + language + "\n" + text + "\n" + fence;
    }

    public static String code(String text) {
        String line = Texts.oneLine(text, Integer.MAX_VALUE);
        String ticks = "`".repeat(longestRun(line) + 1);
        return ticks.length() == 1 ? ticks + line + ticks : ticks + " " + line + " " + ticks;
    }

    private static int longestRun(String text) {
        return BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
    }
}
