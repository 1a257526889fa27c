package ocbridge.matrix.text;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Markdown text that knows where it is best cut, and how to make a stretch of it stand alone. */
final class CuttableText {
    private static final Pattern CHARACTER = Pattern.compile("\\X");
    private static final Pattern BLANK_LINE_NEXT = Pattern.compile("(?:\\r\\n?+|\\n)[ \\t]*+[\\r\\n]");
    private static final Pattern LIKE_A_FENCE = Pattern.compile("[-*+.)\\d \\t]{0,20}+(?:```|~~~)");
    private static final Pattern LEADING_BLANK_LINES = Pattern.compile("\\A\\s*[\\r\\n]");
    private static final Pattern LINE_CONTENT = Pattern.compile("[^\\r\\n]+");

    private final String text;
    private final NavigableMap<Integer, FencedBlock> blocks;
    private final BitSet characterEnds = new BitSet();

    /** @param maxOverhead a block whose lines of fence are longer than this is cut like prose */
    CuttableText(String text, int maxOverhead) {
        this.text = text;
        this.blocks = FencedBlock.findAll(text);
        blocks.values().removeIf(block -> block.overhead() > maxOverhead);
        for (Matcher character = CHARACTER.matcher(text); character.find(); ) {
            characterEnds.set(character.end());
        }
    }

    /** The best place to end a stretch that holds from 1 to {@code maxCodePoints} code points. */
    int cutAfter(int start, int maxCodePoints) {
        int limit = start;
        for (int taken = 0; taken < maxCodePoints && limit < text.length(); taken++) {
            limit = text.offsetByCodePoints(limit, 1);
        }
        if (limit == text.length()) {
            return limit;
        }
        int halfway = start + (limit - start) / 2;
        for (IntPredicate kind : List.<IntPredicate>of(this::endsParagraph, this::endsLine, this::followsSpace)) {
            int cut = lastCut(halfway, limit, kind.and(this::keepsFencesIntact));
            if (cut > halfway) {
                return cut;
            }
        }
        int cut = lastCut(start, limit, this::keepsFencesIntact);
        if (cut == start) {
            cut = lastCut(start, limit, anywhere -> true);
        }
        return cut > start ? cut : limit;
    }

    /** Where the next stretch starts: a cut stands for the line break that it falls on. */
    int resumeAfter(int cut) {
        if (text.startsWith("\r\n", cut)) {
            return cut + 2;
        }
        return cut < text.length() && endsLine(cut) ? cut + 1 : cut;
    }

    /** The stretch with its code block reopened and closed as needed, or nothing if it is only white space. */
    Optional<String> chunk(int start, int cut) {
        if (text.substring(start, cut).isBlank()) {
            return Optional.empty();
        }
        Optional<FencedBlock> reopened = blockAt(start).filter(block -> block.hasInBody(start));
        Optional<FencedBlock> unfinished = blockAt(cut).filter(block -> block.hasInBody(cut));
        String chunk = reopened.map(block -> reopen(block, start, cut))
                .orElseGet(() ->
                        LEADING_BLANK_LINES.matcher(text.substring(start, cut)).replaceFirst(""));
        if (unfinished.isEmpty()) {
            return Optional.of(chunk.stripTrailing());
        }
        int indent = unfinished.equals(reopened) ? 0 : unfinished.get().indent();
        return Optional.of(chunk + "\n" + " ".repeat(indent) + unfinished.get().fence());
    }

    /** The list that held the block is in an earlier chunk, and without it an indented fence would not be one. */
    private String reopen(FencedBlock block, int start, int cut) {
        int codeEnd = Math.min(cut, block.end());
        boolean startsMidLine = !endsLine(start - 1);
        String code = LINE_CONTENT
                .matcher(text.substring(start, codeEnd))
                .replaceAll(line -> Matcher.quoteReplacement(
                        startsMidLine && line.start() == 0 ? line.group() : block.outdent(line.group())));
        String gap = block.language().startsWith("~") ? " " : "";
        return block.fence() + gap + block.language() + "\n" + code + text.substring(codeEnd, cut);
    }

    /** Gives {@code floor} if there is no such cut above it. */
    private int lastCut(int floor, int limit, IntPredicate wanted) {
        int cut = limit;
        while (cut > floor && !(characterEnds.get(cut) && wanted.test(cut))) {
            cut--;
        }
        return cut;
    }

    private boolean endsParagraph(int cut) {
        if (!endsLine(cut) || blockAt(cut).isPresent()) {
            return false;
        }
        boolean besideBlock =
                blocks.containsKey(resumeAfter(cut)) || blockAt(cut - 1).isPresent();
        return besideBlock || isAt(BLANK_LINE_NEXT, cut);
    }

    private boolean endsLine(int cut) {
        return text.charAt(cut) == '\n' || text.charAt(cut) == '\r';
    }

    private boolean followsSpace(int cut) {
        return Character.isWhitespace(text.charAt(cut - 1)) && !Character.isWhitespace(text.charAt(cut));
    }

    /** Refuses to split a line of fence, to leave a block empty, or to make a fence of the rest of a line. */
    private boolean keepsFencesIntact(int cut) {
        return !isAt(LIKE_A_FENCE, cut)
                && blockAt(cut)
                        .map(block -> cut > block.bodyStart() && resumeAfter(cut) < block.bodyEnd())
                        .orElse(true);
    }

    private boolean isAt(Pattern pattern, int position) {
        return pattern.matcher(text).region(position, text.length()).lookingAt();
    }

    private Optional<FencedBlock> blockAt(int position) {
        return Optional.ofNullable(blocks.floorEntry(position))
                .map(Map.Entry::getValue)
                .filter(block -> position < block.end());
    }
}
