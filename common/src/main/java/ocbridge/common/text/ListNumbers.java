package ocbridge.common.text;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;

/** Renderers count on from a list's first number, so a list is split where its numbers jump. */
final class ListNumbers {
    private static final Pattern NUMBER = Pattern.compile("[ \\t]*+(\\d{1,9})");

    private ListNumbers() {}

    /** @param source what the document was parsed from */
    static void keep(Node parent, String source) {
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            keep(child, source);
            if (child instanceof OrderedList list) {
                child = split(list, source);
            }
        }
    }

    /** Returns the last part. */
    private static OrderedList split(OrderedList list, String source) {
        int start = requireNonNullElse(list.getMarkerStartNumber(), 1);
        int expected = start;
        OrderedList part = list;
        Node item = list.getFirstChild();
        while (item != null) {
            Node next = item.getNext();
            int written = numberOf(item, source, expected);
            // Writing "1." before every item asks for them to be counted.
            if (written != expected && !(written == 1 && start == 1)) {
                OrderedList rest = new OrderedList();
                rest.setMarkerStartNumber(written);
                rest.setMarkerDelimiter(list.getMarkerDelimiter());
                rest.setTight(list.isTight());
                part.insertAfter(rest);
                part = rest;
                expected = written;
            }
            if (!part.equals(list)) {
                part.appendChild(item);
            }
            expected++;
            item = next;
        }
        return part;
    }

    private static int numberOf(Node item, String source, int otherwise) {
        if (item.getSourceSpans().isEmpty()) {
            return otherwise;
        }
        Matcher number =
                NUMBER.matcher(source).region(item.getSourceSpans().get(0).getInputIndex(), source.length());
        return number.lookingAt() ? Integer.parseInt(number.group(1)) : otherwise;
    }
}
