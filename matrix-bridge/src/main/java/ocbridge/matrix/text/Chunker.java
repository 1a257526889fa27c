package ocbridge.matrix.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Cuts a Markdown reply into messages. A code block that is cut is closed, and reopened at the margin of the next
 * message. Only white space around a cut is dropped.
 */
public final class Chunker {
    private final int maxChars;
    private final Predicate<String> fits;

    /**
     * @param maxChars the most code points in a chunk, added fences included
     * @param fits a further test that each chunk must pass; it is asked a few times per chunk
     */
    public Chunker(int maxChars, Predicate<String> fits) {
        this.maxChars = maxChars;
        this.fits = fits;
    }

    /**
     * No chunk is blank, so a blank reply gives none.
     *
     * @throws IllegalArgumentException if {@code fits} refuses even one character, with its fences
     */
    public List<String> split(String markdown) {
        CuttableText text = new CuttableText(markdown, maxChars / 4 * 3);
        List<String> chunks = new ArrayList<>();
        int start = 0;
        int window = maxChars;
        while (start < markdown.length()) {
            int cut = text.cutAfter(start, window);
            Optional<String> chunk = text.chunk(start, cut);
            int excess =
                    chunk.map(made -> made.codePointCount(0, made.length())).orElse(0) - maxChars;
            if (excess <= 0 && chunk.map(fits::test).orElse(true)) {
                chunk.ifPresent(chunks::add);
                start = text.resumeAfter(cut);
                // Starting near the last size that passed keeps the tries few, however far that is below maxChars.
                window = (int) Math.min(maxChars, 2L * window);
            } else {
                int taken = markdown.codePointCount(start, cut);
                if (taken == 1) {
                    throw new IllegalArgumentException("Not even one character fits in a chunk");
                }
                window = Math.max(1, excess > 0 ? taken - excess : taken * 3 / 4);
            }
        }
        return chunks;
    }
}
