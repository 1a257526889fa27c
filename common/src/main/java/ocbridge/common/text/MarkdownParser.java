package ocbridge.common.text;

import java.nio.CharBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Reads the model's Markdown, for each transport to render in its own way. */
public final class MarkdownParser {
    public static final int MAX_LENGTH = 65_536;

    public static final List<Extension> EXTENSIONS = List.of(
            TablesExtension.create(),
            // One tilde is a home folder, or "about".
            StrikethroughExtension.builder().requireTwoTildes(true).build(),
            AutolinkExtension.create());

    /** A reference repeats its address at each use, and a list its indent on each line, so output needs a bound too. */
    private static final int MAX_GROWTH = 16;

    private static final int MIN_OUTPUT_CAPACITY = 4096;
    private static final int MAX_TABLE_CELLS = 100_000;
    private static final int MAX_BRACKET_STEPS = 1_000_000;
    private static final Pattern DEEP_NESTING =
            Pattern.compile("^(?:[ \\t]*+(?:>|[-*+][ \\t]|\\d{1,9}[.)][ \\t])){50}", Pattern.MULTILINE);

    private static final Parser PARSER = parser(false);
    private static final Parser PARSER_WITH_LOCAL_LINKS = parser(true);

    private MarkdownParser() {}

    /** With no HTML blocks, a line that starts with a tag is a paragraph like any other. */
    private static Parser parser(boolean keepsLocalLinks) {
        return Parser.builder()
                .enabledBlockTypes(Set.of(
                        BlockQuote.class,
                        Heading.class,
                        FencedCodeBlock.class,
                        IndentedCodeBlock.class,
                        ListBlock.class,
                        ThematicBreak.class))
                .includeSourceSpans(IncludeSourceSpans.BLOCKS)
                .postProcessor(new LinkSizeLimit(MAX_GROWTH * MAX_LENGTH))
                // Before the extensions, so that addresses are found in the text as it was written.
                .postProcessor(new AsWritten(keepsLocalLinks))
                .extensions(EXTENSIONS)
                .build();
    }

    /** Empty when the text is too long, too deeply nested or grows too much, and is better shown as it is. Never throws. */
    public static Optional<String> render(String markdown, BiConsumer<Node, Appendable> renderer) {
        return render(PARSER, markdown, renderer);
    }

    /** The same for a reader who can open the project's files: links and pictures that name a path stay such. */
    public static Optional<String> renderWithLocalLinks(String markdown, BiConsumer<Node, Appendable> renderer) {
        return render(PARSER_WITH_LOCAL_LINKS, markdown, renderer);
    }

    private static Optional<String> render(Parser parser, String markdown, BiConsumer<Node, Appendable> renderer) {
        if (markdown.length() > MAX_LENGTH
                || DEEP_NESTING.matcher(markdown).find()
                || bracketSteps(markdown) > MAX_BRACKET_STEPS
                || mostTableCells(markdown) > MAX_TABLE_CELLS) {
            return Optional.empty();
        }
        try {
            CharBuffer output = CharBuffer.allocate(MAX_GROWTH * markdown.length() + MIN_OUTPUT_CAPACITY);
            renderer.accept(parse(parser, markdown), output);
            return Optional.of(output.flip().toString()).filter(text -> !text.isBlank());
        } catch (RuntimeException | StackOverflowError beyondLimits) {
            return Optional.empty();
        }
    }

    private static Node parse(Parser parser, String markdown) {
        String source = Placeholders.hide(markdown);
        Node document = parser.parse(source);
        String fitted = SurplusCells.hide(document, source);
        if (!fitted.equals(source)) {
            document = parser.parse(fitted);
        }
        ListNumbers.keep(document, fitted);
        return document;
    }

    /** At each link, the parser goes through all the brackets that are still open. */
    private static long bracketSteps(String markdown) {
        long steps = 0;
        int open = 0;
        for (int at = 0; at < markdown.length(); at++) {
            if (markdown.charAt(at) == '[') {
                open++;
            } else if (markdown.charAt(at) == ']' && open > 0) {
                steps += open;
                open--;
            }
        }
        return steps;
    }

    /** The parser pads every row to the header's width. */
    private static long mostTableCells(String markdown) {
        var pipes = markdown.lines()
                .mapToLong(line -> line.chars().filter(c -> c == '|').count())
                .summaryStatistics();
        return pipes.getCount() * pipes.getMax();
    }
}
