package ocbridge.common.text;

import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;

/** The parser drops the cells that a row has beyond its header's. With their pipes hidden, they join the last cell. */
final class SurplusCells {
    private SurplusCells() {}

    /** @param document what {@code source} was parsed into */
    static String hide(Node document, String source) {
        char[] hidden = source.toCharArray();
        hideUnder(document, source, hidden);
        return new String(hidden);
    }

    private static void hideUnder(Node node, String source, char[] hidden) {
        if (node instanceof TableRow) {
            node.getSourceSpans().forEach(line -> hideInRow(node, line, source, hidden));
            return;
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            hideUnder(child, source, hidden);
        }
    }

    private static void hideInRow(Node row, SourceSpan span, String source, char[] hidden) {
        int start = span.getInputIndex();
        String line = source.substring(start, start + span.getLength()).stripTrailing();
        Node cell = row.getFirstChild();
        // A pipe at either end parts no cells.
        for (int at = line.length() - line.stripLeading().length() + 1; at < line.length() - 1; at++) {
            if (line.charAt(at) != '|') {
                continue;
            }
            if (cell.getNext() == null) {
                hidden[start + at] = Placeholders.of('|');
            } else {
                cell = cell.getNext();
            }
        }
    }
}
