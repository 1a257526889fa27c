package ocbridge.console.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import ocbridge.common.action.SessionTable;
import ocbridge.console.ComponentHealth;

/** Formatting helpers for the templates. */
public final class Formats {
    private Formats() {}

    public static String dollars(double cost) {
        return String.format(Locale.ROOT, cost > 0 && cost < 0.1 ? "$%.4f" : "$%.2f", cost);
    }

    public static String ago(String time, Instant now) {
        Duration age = Duration.between(Instant.parse(time), now);
        if (age.toHours() == 0) {
            return age.toMinutes() < 1 ? "just now" : age.toMinutes() + " min ago";
        }
        return age.toDays() < 2 ? age.toHours() + " h ago" : age.toDays() + " days ago";
    }

    public static String title(ComponentHealth component) {
        return switch (component.name()) {
            case "opencode" -> "OpenCode";
            case "events" -> "Event stream";
            case "matrix" -> "Matrix sync";
            default -> "Database";
        };
    }

    public static String lower(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    public static String encode(String parameter) {
        return URLEncoder.encode(parameter, UTF_8);
    }

    /** A thread's address is its room's id, a space, and its root event's id. */
    public static String kind(SessionTable.Entry entry) {
        return entry.kind().equals("room") && entry.address().contains(" ") ? "thread" : entry.kind();
    }
}
