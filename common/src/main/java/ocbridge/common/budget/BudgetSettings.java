package ocbridge.common.budget;

import java.util.Optional;
import ocbridge.common.settings.SettingsReader;
import org.jspecify.annotations.Nullable;

/**
 * In dollars a day; null for no cap.
 *
 * @param each for each member and each turtle token
 */
public record BudgetSettings(
        @Nullable Double each, @Nullable Double total) {
    public static final String AMOUNT_RULE = "must be an amount in dollars, such as 5 or 2.50";

    public static BudgetSettings read(SettingsReader settings) {
        return new BudgetSettings(amount(settings, "DAILY_BUDGET"), amount(settings, "TOTAL_DAILY_BUDGET"));
    }

    /** "2,50" is French, but "1,000" could be either language, and is refused. */
    public static Optional<Double> parse(String typed) {
        return Optional.of(typed.replaceAll("^\\$\\h*|\\h*\\$$", ""))
                .filter(number -> number.matches("\\d{1,9}(,\\d\\d?)?|\\d{0,9}\\.\\d{1,9}"))
                .map(number -> Double.valueOf(number.replace(',', '.')));
    }

    private static @Nullable Double amount(SettingsReader settings, String name) {
        Optional<String> typed = settings.text(name);
        Optional<Double> amount = typed.flatMap(BudgetSettings::parse);
        if (typed.isPresent() && amount.isEmpty()) {
            settings.reject(name, "%s, not \"%s\"".formatted(AMOUNT_RULE, typed.get()));
        }
        return amount.orElse(null);
    }
}
