package ocbridge.console.thread;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import ocbridge.common.text.MarkdownParser;
import ocbridge.console.Words;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.renderer.html.CoreHtmlNodeRenderer;
import org.commonmark.renderer.html.HtmlNodeRendererContext;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.html.HtmlWriter;

/** Renders the model's Markdown. Code gets a Copy button, a file's link opens it, and a web link opens a new tab. */
public final class AnswerHtml extends CoreHtmlNodeRenderer {
    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)(?:https?|mailto):");

    private final HtmlWriter html;
    private final String folder;
    private final Words words;

    private AnswerHtml(HtmlNodeRendererContext context, String folder, Words words) {
        super(context);
        html = context.getWriter();
        this.folder = folder;
        this.words = words;
    }

    /** Empty if it is better shown as it is. */
    public static Optional<String> of(String markdown, String folder, Words words) {
        HtmlRenderer renderer = HtmlRenderer.builder()
                .extensions(MarkdownParser.EXTENSIONS)
                .escapeHtml(true)
                .softbreak("<br>")
                .nodeRendererFactory(context -> new AnswerHtml(context, folder, words))
                .build();
        return MarkdownParser.renderWithLocalLinks(markdown, renderer::render);
    }

    @Override
    public void visit(FencedCodeBlock block) {
        withCopyButton(() -> super.visit(block));
    }

    @Override
    public void visit(IndentedCodeBlock block) {
        withCopyButton(() -> super.visit(block));
    }

    @Override
    public void visit(Link link) {
        link(link, link.getDestination());
    }

    /** A picture becomes a link, since fetching it would tell its host. */
    @Override
    public void visit(Image image) {
        String target = image.getDestination();
        if (WEB_ADDRESS.matcher(target).lookingAt() && image.getFirstChild() != null) {
            visitChildren(image);
            html.text(" ");
            link(new Link(target, null), target);
        } else {
            link(image, target);
        }
    }

    /** The style sheet writes the button's label, which keeps it out of a copied answer. */
    private void withCopyButton(Runnable code) {
        html.raw("<div class=\"code-block\">");
        code.run();
        html.raw("<button type=\"button\" class=\"copy\" aria-label=\"%s\"></button></div>"
                .formatted(words.say("Copy", "Copier")));
    }

    private void link(Node label, String target) {
        Optional<Map<String, String>> attributes = attributes(target);
        if (attributes.isEmpty()) {
            textWithTarget(label, target);
            return;
        }
        html.tag("a", attributes.get());
        if (label.getFirstChild() == null) {
            html.text(target);
        }
        visitChildren(label);
        html.tag("/a");
    }

    /** Sorted, so that an answer always renders alike. Empty if the target can be opened neither here nor on the web. */
    private Optional<Map<String, String>> attributes(String target) {
        Optional<Map<String, String>> attributes = WEB_ADDRESS.matcher(target).lookingAt()
                ? Optional.of(Map.of("href", target, "target", "_blank", "rel", "noopener noreferrer"))
                : FileLink.parse(target, folder)
                        .map(file -> Map.of(
                                "href", "#",
                                "title", file.path(),
                                "data-file", file.path(),
                                "data-line", Integer.toString(file.line())));
        return attributes.map(TreeMap::new);
    }

    private void textWithTarget(Node label, String target) {
        Node first = label.getFirstChild();
        if (first == null
                || (first.getNext() == null
                        && first instanceof Text text
                        && text.getLiteral().equals(target))) {
            visit(new Code(target));
            return;
        }
        visitChildren(label);
        html.text(" (");
        visit(new Code(target));
        html.text(")");
    }
}
