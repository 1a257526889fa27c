package ocbridge.console.thread;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A tool's output as a terminal would show it, or a part of it.
 *
 * @param lines all of them
 * @param from the first line that is shown
 * @param to the line after the last that is shown
 */
public record Output(List<List<Span>> lines, int from, int to) {
    /** A growing output gains and loses whole blocks, so that the others keep a reader's selection. */
    private static final int BLOCK_LINES = 50;

    private static final int CARD_LINES = 100;
    private static final int CARD_CHARACTERS = 12_000;

    /** A colour, another escape sequence (perhaps not yet whole), or a control character other than a tab. */
    private static final Pattern CONTROL = Pattern.compile("\\e\\[(?<rendition>[\\d;:]*+)m"
            + "|\\e(?:\\[[0-?]*+[ -/]*+[@-~]?|\\][^\\a\\e\\n]*+|[ -/]*+[0-~]?)"
            + "|(?<lineEnd>\\r*+\\n)|(?<rewind>\\r++)|[\\p{Cntrl}&&[^\\t]]");

    /** @param style CSS that holds nothing of the output but numbers */
    public record Span(String text, String style) {}

    public record Block(int number, List<Span> spans) {}

    public static Output of(String text) {
        List<List<Span>> lines = new ArrayList<>();
        List<Span> line = new ArrayList<>();
        AnsiStyle style = AnsiStyle.PLAIN;
        boolean rewound = false;
        Matcher control = CONTROL.matcher(text);
        for (int at = 0; at < text.length(); ) {
            boolean found = control.find();
            String printed = text.substring(at, found ? control.start() : text.length());
            if (!printed.isEmpty()) {
                // A progress bar draws its line again after a carriage return.
                if (rewound) {
                    line.clear();
                }
                rewound = false;
                line.add(new Span(printed, style.css()));
            }
            if (!found) {
                break;
            }
            at = control.end();
            if (control.group("rendition") != null) {
                style = style.with(control.group("rendition"));
            } else if (control.group("lineEnd") != null) {
                line.add(new Span("\n", ""));
                lines.add(List.copyOf(line));
                line.clear();
            }
            rewound |= control.group("rewind") != null;
        }
        if (!line.isEmpty()) {
            lines.add(List.copyOf(line));
        }
        return new Output(lines, 0, lines.size());
    }

    /** What a command's card shows: an error comes last. */
    public Output end() {
        int first = Math.max(0, lines.size() - CARD_LINES) / BLOCK_LINES * BLOCK_LINES;
        while (first < lines.size() - 1 && characters(first, lines.size()) > CARD_CHARACTERS) {
            first++;
        }
        return new Output(lines, first, lines.size());
    }

    /** What any other tool's card shows. */
    public Output beginning() {
        int last = Math.min(CARD_LINES, lines.size());
        while (last > 1 && characters(0, last) > CARD_CHARACTERS) {
            last--;
        }
        return new Output(lines, 0, last);
    }

    public boolean isPartial() {
        return to - from < lines.size();
    }

    public List<Block> blocks() {
        return IntStream.iterate(from / BLOCK_LINES, number -> number * BLOCK_LINES < to, number -> number + 1)
                .mapToObj(number -> new Block(
                        number, spans(Math.max(from, number * BLOCK_LINES), Math.min(to, (number + 1) * BLOCK_LINES))))
                .toList();
    }

    private List<Span> spans(int first, int last) {
        return lines.subList(first, last).stream().flatMap(List::stream).toList();
    }

    private int characters(int first, int last) {
        return spans(first, last).stream()
                .mapToInt(span -> span.text().length() + span.style().length())
                .sum();
    }
}
