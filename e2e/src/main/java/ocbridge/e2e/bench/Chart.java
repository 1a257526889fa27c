package ocbridge.e2e.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import ocbridge.e2e.rig.Unchecked;

/** The chart of {@code docs/performance.md}. */
final class Chart {
    private static final int LEFT = 130;
    private static final int WIDTH = 380;
    private static final int ROW = 54;

    record Pair(String name, double floor, double measured) {}

    private Chart() {}

    static void write(List<Pair> pairs, Path file) {
        double scale = WIDTH
                / pairs.stream()
                        .mapToDouble(pair -> Math.max(pair.floor(), pair.measured()))
                        .max()
                        .orElseThrow();
        StringBuilder svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 %d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="#fff"/>
                <text x="12" y="24" font-weight="bold">Prompt to answer with an instant model, median</text>
                """.formatted(44 + ROW * pairs.size()));
        int y = 42;
        for (Pair pair : pairs) {
            svg.append("<text x=\"12\" y=\"%d\">%s</text>\n".formatted(y + 24, pair.name()))
                    .append(bar(
                            y,
                            pair.floor() * scale,
                            "#aab1bf",
                            String.format(Locale.ROOT, "floor %.0f ms", pair.floor())))
                    .append(bar(
                            y + 20,
                            pair.measured() * scale,
                            "#4053d6",
                            String.format(
                                    Locale.ROOT,
                                    "ocbridge %.0f ms, %.2f×",
                                    pair.measured(),
                                    pair.measured() / pair.floor())));
            y += ROW;
        }
        Unchecked.run(() -> Files.writeString(file, svg + "</svg>\n"));
    }

    private static String bar(int y, double width, String colour, String label) {
        return "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"18\" fill=\"%s\"/><text x=\"%d\" y=\"%d\">%s</text>\n"
                .formatted(LEFT, y, Math.round(width), colour, LEFT + Math.round(width) + 6, y + 14, label);
    }
}
