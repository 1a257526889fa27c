package ocbridge.common.schedule;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.Collections;
import java.util.Formattable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.text.Texts;

/** When a routine runs again. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Recurrence.Once.class, name = "once"),
    @JsonSubTypes.Type(value = Recurrence.Every.class, name = "every"),
    @JsonSubTypes.Type(value = Recurrence.Weekly.class, name = "weekly")
})
public sealed interface Recurrence {
    /**
     * The first occurrence after {@code now}, so that those missed meanwhile are skipped.
     *
     * @param due an occurrence that has come
     */
    Optional<Instant> next(Instant due, Instant now, ZoneId zone);

    Sentence describe();

    record Once() implements Recurrence {
        @Override
        public Optional<Instant> next(Instant due, Instant now, ZoneId zone) {
            return Optional.empty();
        }

        @Override
        public Sentence describe() {
            return SchedulePhrase.ONCE.with();
        }
    }

    record Every(long seconds) implements Recurrence {
        @Override
        public Optional<Instant> next(Instant due, Instant now, ZoneId zone) {
            return Optional.of(due.plusSeconds((Math.max(
                                            0, Duration.between(due, now).toSeconds())
                                    / seconds
                            + 1)
                    * seconds));
        }

        @Override
        public Sentence describe() {
            return SchedulePhrase.EVERY.with(Texts.duration(Duration.ofSeconds(seconds)));
        }
    }

    /** Each day has one occurrence. A time that summer time skips moves on by the gap, and one that comes twice counts the first time. */
    record Weekly(List<DayOfWeek> days, int minuteOfDay) implements Recurrence {
        @Override
        public Optional<Instant> next(Instant due, Instant now, ZoneId zone) {
            Instant after = Collections.max(List.of(due, now));
            return Stream.iterate(LocalDate.ofInstant(after, zone).minusDays(1), day -> day.plusDays(1))
                    .filter(day -> days.contains(day.getDayOfWeek()))
                    .map(day -> day.atTime(time()).atZone(zone).toInstant())
                    .filter(after::isBefore)
                    .findFirst();
        }

        @Override
        public Sentence describe() {
            Formattable names = (formatter, flags, width, precision) -> formatter.format(
                    "%s",
                    days.stream()
                            .map(day -> day.getDisplayName(TextStyle.FULL, formatter.locale()))
                            .collect(Collectors.joining(", ")));
            return days.size() == DayOfWeek.values().length
                    ? SchedulePhrase.DAILY.with(time())
                    : SchedulePhrase.WEEKLY.with(names, time());
        }

        private LocalTime time() {
            return LocalTime.MIN.plusMinutes(minuteOfDay);
        }
    }
}
