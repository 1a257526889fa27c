package ocbridge.common.text;

import java.util.regex.Pattern;
import org.commonmark.node.Code;
import org.commonmark.node.Image;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.jspecify.annotations.Nullable;

/** Most readers cannot follow a link to the agent's disk, so its path is shown instead. */
final class LocalLinks {
    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)(?:https?|ftp|mailto|magnet):");
    private static final Pattern PATH_SIGN = Pattern.compile("[./\\\\#]|:\\d");
    private static final Pattern ENDS_EXPRESSION = Pattern.compile("[\\w\\])]");

    private LocalLinks() {}

    /** The first of the nodes that replace a link or a picture, or null if it stays. */
    static @Nullable Node toText(Node link, String target, boolean keepsPaths) {
        if (WEB_ADDRESS.matcher(target).lookingAt()) {
            return null;
        }
        boolean showsTarget = link.getFirstChild() == null || label(link).equals(target);
        if (isIndex(link)
                || target.isEmpty()
                || !(showsTarget || PATH_SIGN.matcher(target).find())) {
            return AsWritten.unwrap(link, link instanceof Image ? "![" : "[", "](" + target + ")");
        }
        if (keepsPaths) {
            return null;
        }
        // As code, or a client would make a web address of a.py.
        Code path = new Code(target);
        if (showsTarget) {
            link.insertBefore(path);
            link.unlink();
            return path;
        }
        link.appendChild(new Text(" ("));
        link.appendChild(path);
        return AsWritten.unwrap(link, "", ")");
    }

    /** As in {@code handlers[name](event.data)}. */
    private static boolean isIndex(Node link) {
        return !(link instanceof Image)
                && link.getPrevious() instanceof Text text
                && ENDS_EXPRESSION.matcher(Texts.tail(text.getLiteral(), 1)).matches();
    }

    /** Empty unless it is in one piece. */
    private static String label(Node link) {
        Node first = link.getFirstChild();
        if (first == null || first.getNext() != null) {
            return "";
        } else if (first instanceof Code code) {
            return code.getLiteral();
        }
        return first instanceof Text text ? text.getLiteral() : "";
    }
}
