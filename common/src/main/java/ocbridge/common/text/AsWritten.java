package ocbridge.common.text;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.Code;
import org.commonmark.node.Delimited;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.PostProcessor;
import org.jspecify.annotations.Nullable;

/** Puts back into a parsed document, as text, what no renderer would show. */
record AsWritten(boolean keepsLocalLinks) implements PostProcessor {
    private static final Pattern LANGUAGE = Pattern.compile("[\\w+#-]{0,40}");
    private static final Map<String, String> BOXES = Map.of("[ ] ", "☐ ", "[x] ", "☑ ", "[X] ", "☑ ");

    @Override
    public Node process(Node document) {
        restorePlaceholders(document, false);
        rewriteChildren(document);
        return document;
    }

    private static void restorePlaceholders(Node node, boolean inTable) {
        if (node instanceof Text text) {
            text.setLiteral(Placeholders.restore(text.getLiteral(), inTable));
        } else if (node instanceof Code code) {
            code.setLiteral(Placeholders.restore(code.getLiteral(), inTable));
        } else if (node instanceof HtmlInline html) {
            html.setLiteral(Placeholders.restore(html.getLiteral(), inTable));
        } else if (node instanceof IndentedCodeBlock block) {
            block.setLiteral(restored(block.getLiteral()));
        } else if (node instanceof FencedCodeBlock block) {
            block.setLiteral(restored(block.getLiteral()));
            block.setInfo(restored(block.getInfo()));
        } else if (node instanceof Link link) {
            link.setDestination(restored(link.getDestination()));
        } else if (node instanceof Image image) {
            image.setDestination(restored(image.getDestination()));
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            restorePlaceholders(child, inTable || node instanceof TableCell);
        }
    }

    private void rewriteChildren(Node parent) {
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            Node standIn = rewrite(child);
            if (standIn == null) {
                rewriteChildren(child);
            } else {
                child = standIn;
            }
        }
        joinTexts(parent);
    }

    /** The first of the nodes that replace this one, or null if it stays. */
    private @Nullable Node rewrite(Node node) {
        if (node instanceof Emphasis emphasis) {
            return rewriteEmphasis(emphasis);
        } else if (node instanceof StrongEmphasis strong) {
            return rewriteEmphasis(strong);
        } else if (node instanceof Strikethrough struck) {
            return rewriteEmphasis(struck);
        } else if (node instanceof Link link) {
            showTitle(link, link.getTitle());
            link.setTitle(null);
            return LocalLinks.toText(link, link.getDestination(), keepsLocalLinks);
        } else if (node instanceof Image image) {
            showTitle(image, image.getTitle());
            image.setTitle(null);
            return LocalLinks.toText(image, image.getDestination(), keepsLocalLinks);
        } else if (node instanceof LinkReferenceDefinition definition) {
            String line = "[%s]: %s".formatted(definition.getLabel(), definition.getDestination());
            showBefore(node, restored(line + quoted(definition.getTitle())));
        } else if (node instanceof FencedCodeBlock block
                && !LANGUAGE.matcher(restored(block.getInfo())).matches()) {
            showBefore(node, restored(block.getInfo()));
        } else if (node instanceof ListItem
                && node.getFirstChild() instanceof Paragraph paragraph
                && paragraph.getFirstChild() instanceof Text text) {
            BOXES.forEach((marks, box) -> {
                if (text.getLiteral().startsWith(marks)) {
                    text.setLiteral(box + text.getLiteral().substring(marks.length()));
                }
            });
        }
        return null;
    }

    private static <T extends Node & Delimited> @Nullable Node rewriteEmphasis(T node) {
        return EmphasisRules.isEmphasis(node)
                ? null
                : unwrap(node, node.getOpeningDelimiter(), node.getClosingDelimiter());
    }

    /** Replaces a node by its children, between two texts. Returns the first text. */
    static Node unwrap(Node node, String opening, String closing) {
        Text first = new Text(opening);
        node.insertBefore(first);
        for (Node child = node.getFirstChild(); child != null; child = node.getFirstChild()) {
            node.insertBefore(child);
        }
        node.insertBefore(new Text(closing));
        node.unlink();
        return first;
    }

    private static void showTitle(Node link, @Nullable String title) {
        if (!quoted(title).isEmpty()) {
            link.insertAfter(new Text(restored(quoted(title))));
        }
    }

    private static String quoted(@Nullable String title) {
        return title == null || title.isEmpty() ? "" : " \"" + title + "\"";
    }

    private static void showBefore(Node block, String line) {
        Paragraph paragraph = new Paragraph();
        paragraph.appendChild(new Text(line));
        block.insertBefore(paragraph);
    }

    /** An address is found only within one text. */
    private static void joinTexts(Node parent) {
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            if (child instanceof Text text && child.getNext() instanceof Text) {
                StringBuilder joined = new StringBuilder(text.getLiteral());
                while (text.getNext() instanceof Text next) {
                    joined.append(next.getLiteral());
                    next.unlink();
                }
                text.setLiteral(joined.toString());
            }
        }
    }

    private static String restored(@Nullable String text) {
        return Placeholders.restore(requireNonNullElse(text, ""), false);
    }
}
