package ocbridge.common.storage;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.result.RowView;

/** The current row of a query, with nullness in the types. */
public final class Row {
    private final RowView view;

    Row(RowView view) {
        this.view = view;
    }

    public String text(String column) {
        return requireNonNull(view.getColumn(column, String.class), column);
    }

    public Optional<String> optionalText(String column) {
        return Optional.ofNullable(view.getColumn(column, String.class));
    }

    public long number(String column) {
        return view.getColumn(column, Long.class);
    }

    public int integer(String column) {
        return view.getColumn(column, Integer.class);
    }

    public double decimal(String column) {
        return view.getColumn(column, Double.class);
    }

    public Optional<Double> optionalDecimal(String column) {
        return Optional.ofNullable(view.getColumn(column, Double.class));
    }

    public boolean flag(String column) {
        return view.getColumn(column, Boolean.class);
    }

    public byte[] bytes(String column) {
        return view.getColumn(column, byte[].class);
    }

    public Instant instant(String column) {
        return optionalInstant(column).orElseThrow();
    }

    public Optional<Instant> optionalInstant(String column) {
        return Optional.ofNullable(view.getColumn(column, Instant.class));
    }
}
