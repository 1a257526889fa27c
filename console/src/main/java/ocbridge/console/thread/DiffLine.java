package ocbridge.console.thread;

import java.util.List;
import ocbridge.common.text.Texts;

/** @param kind its CSS class */
public record DiffLine(String kind, String text) {
    /** The lines of a unified diff, without its header. */
    public static List<DiffLine> allOf(String patch) {
        boolean hasHeader = patch.contains("\n@@");
        return patch.lines()
                .dropWhile(line -> hasHeader && !line.startsWith("@@"))
                .map(line -> new DiffLine(kindOf(line), line))
                .toList();
    }

    private static String kindOf(String line) {
        return switch (Texts.head(line, 1)) {
            case "+" -> "added";
            case "-" -> "removed";
            case " " -> "kept";
            default -> "hunk";
        };
    }
}
