package ocbridge.matrix.text;

import java.util.Optional;
import java.util.regex.Pattern;
import ocbridge.common.text.MarkdownParser;

/** Markdown as a message's {@code formatted_body}. */
public final class MatrixHtml {
    /** No event holds more. */
    static final int MAX_LENGTH = 65_536;

    private static final Pattern WHITESPACE = Pattern.compile("\\s+");

    private MatrixHtml() {}

    /** Empty when the plain body says as much, or when the text is too long or too deeply nested. Never throws. */
    public static Optional<String> render(String markdown) {
        return MarkdownParser.render(markdown, MatrixHtmlWriter::write).filter(html -> !addsNothing(html, markdown));
    }

    private static boolean addsNothing(String html, String markdown) {
        String bare = html.replace("<p>", "").replace("</p>", "").replace("<br>", "");
        return withoutWhitespace(bare).equals(withoutWhitespace(MatrixHtmlWriter.escape(markdown)));
    }

    private static String withoutWhitespace(String text) {
        return WHITESPACE.matcher(text).replaceAll("");
    }
}
