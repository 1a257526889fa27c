package ocbridge.common.text;

import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.PostProcessor;
import org.jspecify.annotations.Nullable;

/** Refuses a document before later steps copy a reference's address and title once for each of its uses. */
record LinkSizeLimit(int maxCharacters) implements PostProcessor {
    @Override
    public Node process(Node document) {
        document.accept(new AbstractVisitor() {
            private int total;

            @Override
            public void visit(Link link) {
                count(link.getDestination(), link.getTitle());
                visitChildren(link);
            }

            @Override
            public void visit(Image image) {
                count(image.getDestination(), image.getTitle());
                visitChildren(image);
            }

            private void count(String destination, @Nullable String title) {
                total += destination.length() + (title == null ? 0 : title.length());
                if (total > maxCharacters) {
                    throw new IllegalArgumentException("links of more than " + maxCharacters + " characters");
                }
            }
        });
        return document;
    }
}
