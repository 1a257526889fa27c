package ocbridge.common.schedule;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a length of time, such as "20m", "1h30", "an hour and 10 minutes" or "une demi-heure". */
final class Durations {
    private static final List<String> COUNTS = List.of(
            "an?|one|une?",
            "two|deux",
            "three|trois",
            "four|quatre",
            "five|cinq",
            "six",
            "seven|sept",
            "eight|huit",
            "nine|neuf",
            "ten|dix");
    private static final String UNIT =
            "(?<unit>secondes?|seconds?|secs?|minutes?|mins?|mn|hours?|heures?|hrs?|days?|jours?|weeks?|semaines?)";
    private static final String AND_A_HALF = "(?<half> (?:and a half|et demie?))?";

    private static final Pattern HALF_HOUR = TypedText.part("half an hour|(?:une )?demi(?:-| )heures?|half(?:-| )hour");
    private static final Pattern QUARTER_HOUR = TypedText.part("(?:un )?quarts? d'heure|a quarter of an hour");
    private static final Pattern HOURS_AND_MINUTES =
            TypedText.part("(\\d{1,3})~h(?:(\\d\\d?)(?:m|mn|min)?| (\\d\\d)(?:~(?:m|mn|mins?|minutes?))?)");
    private static final Pattern SPELLED = TypedText.part(
            "(?<count>\\d{1,6}(?:[.,]\\d\\d?)?|(?:" + String.join("|", COUNTS) + ") )~" + UNIT + AND_A_HALF);
    private static final Pattern SHORT =
            TypedText.part("(?<count>\\d{1,6}(?:[.,]\\d\\d?)?)~(?<unit>[smhdjw])" + AND_A_HALF);
    private static final Pattern BARE_UNIT = TypedText.part("(?<unit>minutes?|hours?|heures?)");
    private static final Pattern MORE_MINUTES = TypedText.part("(?:and |et )?(\\d\\d?)~(?:m|mn|mins?|minutes?)");

    private Durations() {}

    static Optional<Duration> take(TypedText words) {
        return words.take(HALF_HOUR)
                .map(found -> Duration.ofMinutes(30))
                .or(() -> words.take(QUARTER_HOUR).map(found -> Duration.ofMinutes(15)))
                .or(() -> words.take(HOURS_AND_MINUTES)
                        .map(found -> Duration.ofHours(Long.parseLong(found.group(1)))
                                .plusMinutes(Long.parseLong(requireNonNullElse(found.group(2), found.group(3))))))
                .or(() -> words.take(SPELLED)
                        .or(() -> words.take(SHORT))
                        .map(found -> counted(found)
                                .plusMinutes(
                                        found.group("unit").startsWith("h")
                                                ? words.take(MORE_MINUTES)
                                                        .map(more -> Long.valueOf(more.group(1)))
                                                        .orElse(0L)
                                                : 0)))
                .or(() -> words.take(BARE_UNIT).map(found -> unit(found.group("unit"))));
    }

    private static Duration counted(Matcher found) {
        String typed = found.group("count").strip();
        double count = IntStream.range(0, COUNTS.size())
                .filter(i -> typed.matches(COUNTS.get(i)))
                .mapToDouble(i -> i + 1)
                .findFirst()
                .orElseGet(() -> Double.parseDouble(typed.replace(',', '.')));
        return Duration.ofSeconds(Math.round((count + (found.group("half") == null ? 0 : 0.5))
                * unit(found.group("unit")).toSeconds()));
    }

    private static Duration unit(String name) {
        return switch (name.charAt(0)) {
            case 'm' -> Duration.ofMinutes(1);
            case 'h' -> Duration.ofHours(1);
            case 'd', 'j' -> Duration.ofDays(1);
            default -> name.matches("w.*|sem.*") ? Duration.ofDays(7) : Duration.ofSeconds(1);
        };
    }
}
