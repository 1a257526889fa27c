package ocbridge.common.failure;

import java.util.regex.Pattern;
import ocbridge.common.text.Texts;

/** Providers quote the API key in their errors, and those errors are shown in rooms and logs. */
public final class Redaction {
    private static final int MAX_LENGTH = 240;
    public static final String HIDDEN = "[hidden]";
    private static final Pattern NAMED_SECRET = Pattern.compile(
            "(?i)((?:api[ _-]?key|token(?!s)|secret|password|authorization)[\\w \"']{0,20}[:=]\\s*(?:bearer |basic )?|bearer )\\S+");
    private static final Pattern KEY_SHAPED = Pattern.compile(
            "\\b[sprg]k[-_]\\S{4,}|\\bAIza[\\w-]{20,}|[\\w.+=-]*(?=[A-Za-z]*\\d)[A-Za-z\\d]{16,}[\\w.+/=-]*");
    private static final Pattern URL_SECRET = Pattern.compile("(?<=://)[^/\\s]+(?=@)|(?<=\\?)\\S+=\\S+");

    private Redaction() {}

    /** The first line, cut short, with whatever looks like a credential hidden. */
    public static String shortReason(String text) {
        String line = Texts.head(text.strip().lines().findFirst().orElse(""), 4 * MAX_LENGTH);
        line = NAMED_SECRET.matcher(line).replaceAll("$1" + HIDDEN);
        line = KEY_SHAPED.matcher(line).replaceAll(HIDDEN);
        line = URL_SECRET.matcher(line).replaceAll(HIDDEN);
        return Texts.oneLine(line, MAX_LENGTH);
    }
}
