package ocbridge.proxy.screen;

import java.util.Set;
import ocbridge.common.text.MarkdownParser;
import org.commonmark.node.Code;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.renderer.NodeRenderer;
import org.commonmark.renderer.text.LineBreakRendering;
import org.commonmark.renderer.text.TextContentNodeRendererContext;
import org.commonmark.renderer.text.TextContentRenderer;

/** What a client can show. The wire is UTF-8 either way. */
public enum Charset {
    UTF8,
    LATIN1;

    private static final TextContentRenderer PLAIN = TextContentRenderer.builder()
            .nodeRendererFactory(Unquoted::new)
            .extensions(MarkdownParser.EXTENSIONS)
            .lineBreakRendering(LineBreakRendering.SEPARATE_BLOCKS)
            .build();

    public String text(String text) {
        return this == UTF8 ? text : Latin1.fold(text);
    }

    public String markdown(String markdown) {
        return this == UTF8
                ? markdown
                : Latin1.fold(MarkdownParser.render(markdown, PLAIN::render).orElse(markdown))
                        .stripTrailing();
    }

    /** The library would put quotes around these, which a player would take for part of the code. */
    private record Unquoted(TextContentNodeRendererContext context) implements NodeRenderer {
        @Override
        public Set<Class<? extends Node>> getNodeTypes() {
            return Set.of(Code.class, Link.class);
        }

        @Override
        public void render(Node node) {
            if (node instanceof Code code) {
                context.getWriter().write(code.getLiteral());
            } else if (node instanceof Link link) {
                for (Node child = link.getFirstChild(); child != null; child = child.getNext()) {
                    context.render(child);
                }
                if (!(link.getFirstChild() instanceof Text text
                        && link.getDestination().endsWith(text.getLiteral()))) {
                    context.getWriter().write(" (" + link.getDestination() + ")");
                }
            }
        }
    }
}
