package ocbridge.common.away;

import java.time.Duration;
import ocbridge.common.phrase.Language;
import ocbridge.common.settings.SettingsReader;

/** @param maxCost in dollars, as the agent reports costs */
public record AwaySettings(Duration maxTime, double maxCost, Language language) {
    static final int MAX_TICKET = 100_000;

    public static AwaySettings read(SettingsReader settings) {
        String cost = settings.text("AWAY_MAX_COST").orElse("10");
        if (!cost.matches("\\d{1,9}(\\.\\d+)?") || Double.parseDouble(cost) == 0) {
            settings.reject(
                    "AWAY_MAX_COST", "must be a number of dollars above 0, such as 2.50, not \"%s\"".formatted(cost));
            cost = "10";
        }
        return new AwaySettings(
                settings.millis("AWAY_TIMEOUT_MS", 14_400_000, 1000),
                Double.parseDouble(cost),
                settings.choice("BRIDGE_LANG", Language.EN));
    }
}
