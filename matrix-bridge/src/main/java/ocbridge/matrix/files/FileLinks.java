package ocbridge.matrix.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import ocbridge.common.text.Texts;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** Finds the paths of the pictures that an answer embeds, and of the files that it links whole. */
final class FileLinks extends AbstractVisitor {
    private static final int MAX_SEARCHED = 500_000;
    private static final int MAX_PATH = 1000;
    private static final Pattern LOCAL_SCHEME = Pattern.compile("(?i)^(?:file|sandbox):(?://(?:localhost(?=/))?)?");
    private static final Pattern ADDRESS = Pattern.compile("(?i)[a-z][a-z0-9+.-]*:|//|www\\.");
    private static final Pattern PART_OF_FILE = Pattern.compile("#|:L?\\d+(?:[-:,–]L?\\d+){0,9}$");
    private static final Pattern ENDS_EXPRESSION = Pattern.compile("[\\w\\])]");

    /** Not the parser that renders, which turns local links into text. */
    private static final Parser PARSER = Parser.builder()
            .enabledBlockTypes(Set.of(
                    BlockQuote.class, Heading.class, FencedCodeBlock.class, IndentedCodeBlock.class, ListBlock.class))
            .maxOpenBlockParsers(50)
            .maxInlineNesting(50)
            .build();

    private final List<String> paths = new ArrayList<>();

    private FileLinks() {}

    /** In the answer's order, with repeats. */
    static List<String> in(String markdown) {
        FileLinks links = new FileLinks();
        try {
            PARSER.parse(Texts.head(markdown, MAX_SEARCHED)).accept(links);
            return links.paths;
        } catch (RuntimeException | StackOverflowError beyondLimits) {
            return List.of();
        }
    }

    @Override
    public void visit(Image image) {
        add(image.getDestination().split("#", 2)[0]);
    }

    @Override
    public void visit(Link link) {
        String target = link.getDestination();
        String label = label(link);
        String name = target.substring(target.lastIndexOf('/') + 1);
        boolean namesLine = PART_OF_FILE.matcher(target).find()
                || (label.contains(name) && PART_OF_FILE.matcher(label).find());
        boolean looksLikePath = target.contains(".") || target.contains("/") || target.equals(label);
        if (looksLikePath && !namesLine && !isIndex(link)) {
            add(target);
        }
        visitChildren(link);
    }

    private void add(String target) {
        String path = LOCAL_SCHEME.matcher(target).replaceFirst("").split("\\?", 2)[0];
        if (!path.isBlank()
                && path.length() <= MAX_PATH
                && !path.endsWith("/")
                && !ADDRESS.matcher(path).lookingAt()) {
            paths.add(decode(path));
        }
    }

    private static String decode(String path) {
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return path;
        }
    }

    /** As in {@code handlers[name](event.data)}. */
    private static boolean isIndex(Link link) {
        return link.getPrevious() instanceof Text text
                && ENDS_EXPRESSION.matcher(Texts.tail(text.getLiteral(), 1)).matches();
    }

    private static String label(Link link) {
        Node first = link.getFirstChild();
        if (first instanceof Code code) {
            return code.getLiteral();
        }
        return first instanceof Text text ? text.getLiteral() : "";
    }
}
