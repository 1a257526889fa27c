package ocbridge.daemon.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ocbridge.common.text.Texts;

/** Columns lined up for a terminal. */
final class Table {
    private static final int MAX_CELL = 60;
    private final List<List<String>> rows = new ArrayList<>();

    Table(String... headings) {
        add((Object[]) headings);
    }

    void add(Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> Texts.oneLine(cell.toString(), MAX_CELL))
                .toList());
    }

    @Override
    public String toString() {
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> Texts.length(row.get(column)))
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(
                                column -> row.get(column) + " ".repeat(widths[column] - Texts.length(row.get(column))))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .collect(Collectors.joining("\n"));
    }
}
