package ocbridge.matrix.text;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.Parser;

/** Markdown as a message's {@code formatted_body}. */
public final class MatrixHtml {
    /** No event holds more. */
    static final int MAX_LENGTH = 65_536;

    private static final int MAX_TABLE_CELLS = 100_000;
    private static final Pattern DEEP_NESTING =
            Pattern.compile("^(?:[ \\t]*+(?:>|[-*+][ \\t]|\\d{1,9}[.)][ \\t])){50}", Pattern.MULTILINE);
    private static final Pattern WHITESPACE = Pattern.compile("\\s+");

    /** With no HTML blocks, a line that starts with a tag is a paragraph like any other. */
    private static final Parser PARSER = Parser.builder()
            .enabledBlockTypes(Set.of(
                    BlockQuote.class,
                    Heading.class,
                    FencedCodeBlock.class,
                    IndentedCodeBlock.class,
                    ListBlock.class,
                    ThematicBreak.class))
            .extensions(List.of(
                    TablesExtension.create(),
                    // One tilde is a home folder, or "about".
                    StrikethroughExtension.builder().requireTwoTildes(true).build(),
                    AutolinkExtension.create()))
            .build();

    private MatrixHtml() {}

    /** Empty when the plain body says as much, or when the text is too long or too deeply nested. Never throws. */
    public static Optional<String> render(String markdown) {
        if (isCostlyToParse(markdown)) {
            return Optional.empty();
        }
        try {
            String html = MatrixHtmlWriter.write(PARSER.parse(markdown));
            return html.isBlank() || addsNothing(html, markdown) ? Optional.empty() : Optional.of(html);
        } catch (RuntimeException | StackOverflowError beyondLimits) {
            return Optional.empty();
        }
    }

    private static boolean isCostlyToParse(String markdown) {
        return markdown.length() > MAX_LENGTH
                || DEEP_NESTING.matcher(markdown).find()
                || mostTableCells(markdown) > MAX_TABLE_CELLS;
    }

    /** The parser pads every row to the header's width. */
    private static long mostTableCells(String markdown) {
        var pipes = markdown.lines()
                .mapToLong(line -> line.chars().filter(c -> c == '|').count())
                .summaryStatistics();
        return pipes.getCount() * pipes.getMax();
    }

    private static boolean addsNothing(String html, String markdown) {
        String bare = html.replace("<p>", "").replace("</p>", "").replace("<br>", "");
        return withoutWhitespace(bare).equals(withoutWhitespace(MatrixHtmlWriter.escape(markdown)));
    }

    private static String withoutWhitespace(String text) {
        return WHITESPACE.matcher(text).replaceAll("");
    }
}
