package ocbridge.console.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Locale;

/** Formatting helpers for the templates. */
public final class Formats {
    private Formats() {}

    public static String dollars(double cost) {
        return String.format(Locale.ROOT, cost > 0 && cost < 0.1 ? "$%.4f" : "$%.2f", cost);
    }

    public static String lower(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    public static String encode(String parameter) {
        return URLEncoder.encode(parameter, UTF_8);
    }
}
