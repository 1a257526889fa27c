package ocbridge.common.budget;

import java.util.Formattable;
import java.util.Formatter;
import java.util.Locale;

/** An amount that a sentence writes in its reader's language. */
public record Dollars(double amount) implements Formattable {
    @Override
    public void formatTo(Formatter formatter, int flags, int width, int precision) {
        String number = amount > 0 && amount < 0.1 ? "%.4f" : "%.2f";
        formatter.format(Locale.FRENCH.equals(formatter.locale()) ? number + " $" : "$" + number, amount);
    }
}
