package ocbridge.matrix.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableBody;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.BulletList;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;

/** Writes only the tags and attributes that are named here, all of which Matrix allows. */
final class MatrixHtmlWriter {
    /** Clients cut off at 100 levels. */
    private static final int MAX_DEPTH = 90;

    private static final Pattern SAFE_ADDRESS = Pattern.compile("(?i)(?:https?|ftp|mailto|magnet):");
    private static final Pattern USER_PERMALINK = Pattern.compile("(?i)(?:#/?(?:user/)?|matrix\\.to/)(?:@|%40)");
    private static final Pattern LANGUAGE = Pattern.compile("[\\w+#.-]{1,40}");
    private static final Map<Class<? extends Node>, String> TAGS = Map.of(
            Emphasis.class, "em",
            StrongEmphasis.class, "strong",
            Strikethrough.class, "del",
            BlockQuote.class, "blockquote",
            BulletList.class, "ul",
            ListItem.class, "li",
            TableBlock.class, "table",
            TableHead.class, "thead",
            TableBody.class, "tbody",
            TableRow.class, "tr");

    private final StringBuilder html = new StringBuilder();
    private int depth;
    private boolean inLink;

    private MatrixHtmlWriter() {}

    /** @throws IllegalArgumentException if the HTML would be too long or too deep */
    static void write(Node document, Appendable output) {
        var writer = new MatrixHtmlWriter();
        writer.children(document);
        try {
            output.append(writer.html);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    private void children(Node parent) {
        depth++;
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            if (depth > MAX_DEPTH) {
                throw new IllegalArgumentException("nested too deeply");
            }
            node(child);
        }
        depth--;
    }

    private void node(Node node) {
        if (node instanceof Text text) {
            append(escape(text.getLiteral()));
        } else if (node instanceof HtmlInline raw) {
            append(escape(raw.getLiteral()).replace("\n", "<br>"));
        } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
            append("<br>");
        } else if (node instanceof ThematicBreak) {
            append("<hr>");
        } else if (node instanceof Code code) {
            append("<code>" + escape(code.getLiteral()) + "</code>");
        } else if (node instanceof FencedCodeBlock block) {
            codeBlock(block.getLiteral(), Objects.requireNonNullElse(block.getInfo(), ""));
        } else if (node instanceof IndentedCodeBlock block) {
            codeBlock(block.getLiteral(), "");
        } else if (node instanceof Link link) {
            link(link, link.getDestination());
        } else if (node instanceof Image image) {
            link(image, image.getDestination());
        } else if (node instanceof OrderedList list) {
            int start = Objects.requireNonNullElse(list.getMarkerStartNumber(), 1);
            element("ol", start == 1 ? "" : " start=\"" + start + "\"", list);
        } else {
            element(tagOf(node), "", node);
        }
    }

    /** Empty for a node that only its children show. */
    private static String tagOf(Node node) {
        if (node instanceof Paragraph) {
            boolean inTightList = node.getParent().getParent() instanceof ListBlock list && list.isTight();
            return inTightList ? "" : "p";
        } else if (node instanceof Heading heading) {
            return "h" + heading.getLevel();
        } else if (node instanceof TableCell cell) {
            return cell.isHeader() ? "th" : "td";
        }
        return TAGS.getOrDefault(node.getClass(), "");
    }

    private void element(String tag, String attributes, Node node) {
        if (tag.isEmpty()) {
            children(node);
            return;
        }
        append("<" + tag + attributes + ">");
        children(node);
        append("</" + tag + ">");
    }

    private void codeBlock(String code, String info) {
        var language = LANGUAGE.matcher(info);
        String attributes = language.lookingAt() ? " class=\"language-" + language.group() + "\"" : "";
        append("<pre><code" + attributes + ">" + escape(code) + "</code></pre>");
    }

    private void link(Node link, String address) {
        boolean wasInLink = inLink;
        String tag = "";
        String attributes = "";
        if (USER_PERMALINK.matcher(address).find()) {
            // Clients make a pill of such a link, and a link of such an address anywhere but in code.
            tag = "code";
        } else if (!inLink && SAFE_ADDRESS.matcher(address).lookingAt()) {
            tag = "a";
            attributes = " href=\"" + escape(address) + "\"";
            inLink = true;
        }
        if (link.getFirstChild() == null) {
            link.appendChild(new Text(address));
        }
        element(tag, attributes, link);
        inLink = wasInLink;
    }

    private void append(String more) {
        if (html.length() + more.length() > MatrixHtml.MAX_LENGTH) {
            throw new IllegalArgumentException("too long for an event");
        }
        html.append(more);
    }
}
