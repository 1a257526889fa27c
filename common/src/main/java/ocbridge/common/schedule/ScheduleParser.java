package ocbridge.common.schedule;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ocbridge.common.phrase.Declined;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** Reads when a routine is to run, in English or French. What has two likely readings gets a question. */
final class ScheduleParser {
    private static final Duration SHORTEST_INTERVAL = Duration.ofMinutes(5);
    private static final Duration FURTHEST = Duration.ofDays(366);
    private static final int NOON = 12;
    /** "At 3:00" is more often the afternoon than the night, while "at 8:30" on a named day is the morning. */
    private static final int LAST_DOUBTFUL_HOUR = 6;

    private static final Pattern IN = TypedText.part("in|dans");
    private static final Pattern EVERY = TypedText.part("every|each|chaque|toute?s les|tous les");
    private static final Pattern HOURLY = TypedText.part("hourly");
    private static final Pattern CLOCK = TypedText.part(
            "(?<at>(?:at|a|vers) |@~)?(?<hour>\\d\\d?)(?:[:.](?<colon>\\d\\d)h?|~(?<french>heures?|h)(?:~(?<minute>\\d\\d)|(?<half> et demie?))?)?(?: o'clock)?(?:~(?<meridiem>[ap])\\.?m\\.?)?");
    private static final Pattern NOON_OR_MIDNIGHT =
            TypedText.part("(?:at |a )?(?:(?<noon>noon|midday|midi)|midnight|minuit)(?<half> et demie?)?");
    private static final Pattern MORNING = TypedText.part("(?:in the |du |le )?(?:mornings?|matins?)");
    private static final Pattern LATER =
            TypedText.part("(?:in the |du |le |de l')?(?:afternoons?|evenings?|soirs?|apres-midis?)");
    private static final Pattern NIGHT = TypedText.part("(?:at )?(?<tonight>to)?nights?|nuits?");
    /** Words that would change the time's meaning. Left in the prompt, they would be ignored. */
    private static final Pattern QUALIFIER = TypedText.part(
            "except|sauf|until|till|jusqu'(?:a|au|en)|between|entre|starting|a partir|(?:and|et|or|ou) (?:at |a )?\\d\\S*|(?:from|de) \\d\\d?(?:h|:|am)\\S*|(?:utc|gmt)\\S*|cest|[ep][sd]t|(?:every|each|chaque|tous les) (?:other|week|month|year|semaine|mois|ans?|\\d+)|moins (?:le quart|\\d+)|et quart");

    private final TypedText words;
    private final ZonedDateTime now;
    private @Nullable List<DayOfWeek> weekly;
    private @Nullable LocalDate date;
    private @Nullable Matcher clock;
    private @Nullable LocalTime named;
    private @Nullable DayPart part;

    private enum DayPart {
        MORNING,
        LATER,
        NIGHT
    }

    private ScheduleParser(String typed, ZonedDateTime now) {
        words = new TypedText(typed);
        this.now = now;
    }

    /** @throws Declined with a question, or with the limit that it breaks */
    static Schedule parse(String typed, ZonedDateTime now) {
        try {
            return new ScheduleParser(typed, now.truncatedTo(ChronoUnit.SECONDS)).read();
        } catch (DateTimeException e) {
            throw new Declined(SchedulePhrase.NO_SUCH_TIME, Texts.oneLine(typed, 40));
        }
    }

    private Schedule read() {
        if (words.take(IN).isPresent()) {
            Duration delay = Durations.take(words).orElseThrow(() -> new Declined(SchedulePhrase.WHEN));
            if (delay.toSeconds() % Duration.ofDays(1).toSeconds() != 0 || !startsWithTime()) {
                return finish(new Recurrence.Once(), now.plus(delay).toInstant());
            }
            date = now.toLocalDate().plusDays(delay.toDays());
        }
        while (takeDays() || takeTime() || takeDayPart()) {
            // The parts come in any order, and each at most once.
        }
        if (weekly == null && date == null && clock == null && named == null) {
            return interval();
        }

        LocalTime time = time();
        if (date != null) {
            boolean isMidnight = named != null && named.getHour() == 0;
            if (isMidnight && part == null && date.isAfter(now.toLocalDate())) {
                throw new Declined(SchedulePhrase.WHICH_DAY, date + " " + time, date.plusDays(1) + " " + time);
            }
            // An evening's midnight, and "tonight at 2", fall on the next day.
            boolean isAfterMidnight = isMidnight || (part == DayPart.NIGHT && time.getHour() < NOON);
            return finish(
                    new Recurrence.Once(),
                    date.plusDays(isAfterMidnight ? 1 : 0)
                            .atTime(time)
                            .atZone(now.getZone())
                            .toInstant());
        }
        Recurrence recurrence = new Recurrence.Weekly(
                requireNonNullElse(weekly, List.of(DayOfWeek.values())), time.get(ChronoField.MINUTE_OF_DAY));
        return finish(
                weekly == null ? new Recurrence.Once() : recurrence,
                recurrence.next(now.toInstant(), now.toInstant(), now.getZone()).orElseThrow());
    }

    private Schedule interval() {
        boolean isRepeated = words.peek(EVERY).isPresent();
        Duration interval = words.take(HOURLY)
                .map(found -> Duration.ofHours(1))
                .or(() -> words.take(EVERY).flatMap(found -> Durations.take(words)))
                .orElseThrow(() -> new Declined(isRepeated ? SchedulePhrase.HOW_OFTEN : SchedulePhrase.WHEN));
        if (interval.compareTo(SHORTEST_INTERVAL) < 0) {
            throw new Declined(SchedulePhrase.TOO_OFTEN, SHORTEST_INTERVAL.toMinutes());
        }
        return finish(
                new Recurrence.Every(interval.toSeconds()), now.plus(interval).toInstant());
    }

    private boolean takeDays() {
        if (weekly != null || date != null) {
            return false;
        }
        weekly = Days.takeWeekly(words).orElse(null);
        date = weekly == null ? Days.takeDate(words, now).orElse(null) : null;
        return weekly != null || date != null;
    }

    private boolean takeTime() {
        if (clock != null || named != null || !startsWithTime()) {
            return false;
        }
        named = words.take(NOON_OR_MIDNIGHT)
                .map(found ->
                        LocalTime.of(found.group("noon") == null ? 0 : NOON, found.group("half") == null ? 0 : 30))
                .orElse(null);
        clock = named == null ? words.take(CLOCK).orElseThrow() : null;
        return true;
    }

    /** A bare number is a time only after "at". */
    private boolean startsWithTime() {
        return words.peek(NOON_OR_MIDNIGHT).isPresent()
                || words.peek(CLOCK)
                        .filter(found -> Stream.of("at", "colon", "french", "meridiem")
                                .anyMatch(group -> found.group(group) != null))
                        .isPresent();
    }

    private boolean takeDayPart() {
        if (part != null) {
            return false;
        }
        Optional<Matcher> night = words.take(NIGHT);
        if (night.filter(found -> found.group("tonight") != null).isPresent() && date == null && weekly == null) {
            date = now.toLocalDate();
        }
        part = night.map(found -> DayPart.NIGHT)
                .or(() -> words.take(MORNING).map(found -> DayPart.MORNING))
                .or(() -> words.take(LATER).map(found -> DayPart.LATER))
                .orElse(null);
        return part != null;
    }

    private LocalTime time() {
        if (named != null) {
            return named;
        }
        if (clock == null) {
            throw new Declined(SchedulePhrase.WHAT_TIME);
        }
        int hour = Integer.parseInt(clock.group("hour"));
        int minute = clock.group("half") != null
                ? 30
                : Integer.parseInt(
                        requireNonNullElse(clock.group("colon"), requireNonNullElse(clock.group("minute"), "0")));
        LocalTime asTyped = LocalTime.of(hour, minute);
        if (hour == 0 || hour > NOON) {
            return asTyped;
        }
        LocalTime morning = asTyped.withHour(hour % NOON);
        if (clock.group("meridiem") != null) {
            return morning.plusHours(clock.group("meridiem").equals("p") ? NOON : 0);
        }
        if (part != null) {
            return morning.plusHours(
                    part == DayPart.LATER || (part == DayPart.NIGHT && morning.getHour() > LAST_DOUBTFUL_HOUR)
                            ? NOON
                            : 0);
        }
        boolean isCertain = clock.group("french") != null
                || clock.group("hour").startsWith("0")
                || (clock.group("colon") != null
                        && (hour == NOON || (hour > LAST_DOUBTFUL_HOUR && !hasOnlyEveningLeft(morning))));
        if (!isCertain) {
            throw new Declined(SchedulePhrase.MORNING_OR_EVENING, morning, morning.plusHours(NOON));
        }
        return asTyped;
    }

    private boolean hasOnlyEveningLeft(LocalTime morning) {
        return weekly == null
                && (date == null || date.equals(now.toLocalDate()))
                && now.toLocalTime().isAfter(morning)
                && now.toLocalTime().isBefore(morning.plusHours(NOON));
    }

    private Schedule finish(Recurrence recurrence, Instant first) {
        String prompt = words.rest();
        if (prompt.isEmpty()) {
            throw new Declined(SchedulePhrase.WHAT);
        }
        if (words.peek(QUALIFIER).isPresent()
                || startsWithTime()
                || Days.takeWeekly(words).isPresent()) {
            throw new Declined(SchedulePhrase.UNCLEAR_REST, Texts.oneLine(prompt, 20));
        }
        if (!first.isAfter(now.toInstant())) {
            throw new Declined(SchedulePhrase.PASSED, new Moment(first, now.getZone()));
        }
        if (first.isAfter(now.toInstant().plus(FURTHEST))) {
            throw new Declined(SchedulePhrase.TOO_FAR);
        }
        return new Schedule(recurrence, first, prompt);
    }
}
