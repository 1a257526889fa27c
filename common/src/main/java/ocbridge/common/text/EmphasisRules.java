package ocbridge.common.text;

import java.util.regex.Pattern;
import org.commonmark.node.Delimited;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.jspecify.annotations.Nullable;

/** Tells emphasis from the stars and underscores of a path, a pattern or a formula, by what stands around them. */
final class EmphasisRules {
    /** Scripts that put no space between words are left out. */
    private static final String WORD =
            "[\\p{L}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}ー]]";

    private static final Pattern JOINED_BEFORE_BOLD = Pattern.compile("(?:" + WORD + "|[)\\]}\\\\*^])\\z");
    private static final Pattern JOINED_BEFORE = Pattern.compile("(?:" + WORD + "|[)\\]}\\\\*^/._=+$-])\\z");
    private static final Pattern JOINED_AFTER = Pattern.compile("\\.?" + WORD + "|[/\\\\*_(=]");
    private static final Pattern STARTS_WORD = Pattern.compile(WORD);
    private static final Pattern STARTS_PATTERN = Pattern.compile("[/_)\\]},;]|\\.(?!\\.)|[\"'][\\s,)]");
    private static final Pattern LETTERS = Pattern.compile("\\p{L}+");
    private static final Pattern IDENTIFIER = Pattern.compile("\\w+");

    /** Enough to see a character and the next, of any plane. */
    private static final int CONTEXT = 4;

    private EmphasisRules() {}

    static <T extends Node & Delimited> boolean isEmphasis(T node) {
        String marks = node.getOpeningDelimiter();
        String previous = literal(node.getPrevious());
        String before = previous.substring(Math.max(0, previous.length() - CONTEXT));
        String after = literal(node.getNext());
        String first = literal(node.getFirstChild());
        String last = literal(node.getLastChild());
        if (marks.equals("**")) {
            boolean glob = last.endsWith("/") && (first.startsWith("/") || before.endsWith("/"));
            // **S**ingle, but not **kwargs or 2**8.
            boolean midWord = STARTS_WORD.matcher(after).lookingAt()
                    && !(LETTERS.matcher(first).matches()
                            && LETTERS.matcher(after).lookingAt());
            return !glob && !midWord && !JOINED_BEFORE_BOLD.matcher(before).find();
        }
        boolean dunder = marks.equals("__") && IDENTIFIER.matcher(first).matches();
        boolean pattern = !marks.equals("~~")
                && (STARTS_PATTERN.matcher(first).lookingAt()
                        || last.endsWith("/")
                        || last.endsWith("\\")
                        || last.endsWith("_"));
        // The two stars of a glob, each paired with a different one.
        boolean halfOfTwo = isMarked(node.getFirstChild(), marks) || isMarked(node.getLastChild(), marks);
        return !dunder
                && !halfOfTwo
                && !pattern
                && !JOINED_BEFORE.matcher(before).find()
                && !JOINED_AFTER.matcher(after).lookingAt();
    }

    private static boolean isMarked(@Nullable Node node, String marks) {
        return node instanceof Delimited inner && marks.equals(inner.getOpeningDelimiter());
    }

    private static String literal(@Nullable Node node) {
        return node instanceof Text text ? text.getLiteral() : "";
    }
}
