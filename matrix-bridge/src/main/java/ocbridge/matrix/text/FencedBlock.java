package ocbridge.matrix.text;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a fenced code block lies in a Markdown text. In a block that is never closed, {@code bodyEnd} and {@code end}
 * are the end of the text.
 *
 * @param start the start of the opening line
 * @param bodyStart the start of the first line of code
 * @param bodyEnd the end of the last line of code, before its line break
 * @param end the end of the closing fence
 * @param indent the column of the opening fence
 */
record FencedBlock(int start, int bodyStart, int bodyEnd, int end, int indent, String fence, String language) {
    /** Indentation and list markers, the fence, the language, and the rest of the line. */
    private static final Pattern OPENING = Pattern.compile("([ \\t]*+(?:(?:[-*+]|\\d{1,9}[.)])[ \\t]++){0,8})"
            + "(`{3,}+(?![^`\\r\\n]*+`)|~{3,}+)[ \\t]*+(\\S*+)[^\\r\\n]*+");

    private static final Pattern CLOSING = Pattern.compile("([ \\t]*+)(`{3,}+|~{3,}+)[ \\t]*+");
    private static final Pattern LINE = Pattern.compile("([^\\r\\n]*+)(?:\\r\\n?|\\n|\\z)");
    private static final int TAB_STOP = 4;
    private static final int MAX_EXTRA_CLOSING_INDENT = 3;

    /** The blocks by their start. */
    static NavigableMap<Integer, FencedBlock> findAll(String text) {
        NavigableMap<Integer, FencedBlock> blocks = new TreeMap<>();
        Matcher line = LINE.matcher(text);
        Matcher opening = OPENING.matcher(text);
        while (line.find()) {
            if (opening.region(line.start(), line.end(1)).matches()) {
                blocks.put(opening.start(), readBlock(text, opening, line));
            }
        }
        return blocks;
    }

    /** Moves {@code line} on from the opening line to the closing one. */
    private static FencedBlock readBlock(String text, MatchResult opening, Matcher line) {
        int indent = width(opening.group(1));
        String fence = opening.group(2);
        int bodyStart = line.end();
        int bodyEnd = line.end(1);
        Matcher closing = CLOSING.matcher(text);
        while (line.find()) {
            if (closing.region(line.start(), line.end(1)).matches()
                    && closing.group(2).startsWith(fence)
                    && width(closing.group(1)) <= indent + MAX_EXTRA_CLOSING_INDENT) {
                return new FencedBlock(
                        opening.start(), bodyStart, bodyEnd, closing.end(2), indent, fence, opening.group(3));
            }
            bodyEnd = line.end(1);
        }
        return new FencedBlock(
                opening.start(), bodyStart, text.length(), text.length(), indent, fence, opening.group(3));
    }

    boolean hasInBody(int position) {
        return position >= bodyStart && position < bodyEnd;
    }

    /** The longest that the lines of fence can be in one chunk, be they the block's own or added at a cut. */
    int overhead() {
        return (bodyStart - start) + Math.max(end - bodyEnd, 1 + indent + fence.length());
    }

    /** Removes the block's indentation from the start of a line. */
    String outdent(String line) {
        int skipped = 0;
        int column = 0;
        while (column < indent && skipped < line.length() && " \t".indexOf(line.charAt(skipped)) >= 0) {
            column = columnAfter(line.charAt(skipped++), column);
        }
        return line.substring(skipped);
    }

    private static int width(String prefix) {
        return prefix.chars().reduce(0, (column, character) -> columnAfter(character, column));
    }

    private static int columnAfter(int character, int column) {
        return character == '\t' ? column + TAB_STOP - column % TAB_STOP : column + 1;
    }
}
