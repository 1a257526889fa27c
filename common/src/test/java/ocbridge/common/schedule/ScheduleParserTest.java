package ocbridge.common.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleParserTest {
    /** A Tuesday. */
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2026-12-29T15:00+01:00[Europe/Paris]");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        in 20m                              | 2026-12-29T15:20 | once
        In 20 minutes,                      | 2026-12-29T15:20 | once
        dans 20\u00a0min :                  | 2026-12-29T15:20 | once
        dans 1h30                           | 2026-12-29T16:30 | once
        in 1.5 hours                        | 2026-12-29T16:30 | once
        in an hour and 10 minutes           | 2026-12-29T16:10 | once
        dans une demi-heure                 | 2026-12-29T15:30 | once
        dans un quart d’heure               | 2026-12-29T15:15 | once
        dans deux heures et demie           | 2026-12-29T17:30 | once
        dans 2 semaines                     | 2027-01-12T15:00 | once
        in 2 days at 9am                    | 2026-12-31T09:00 | once
        tomorrow at 8h30                    | 2026-12-30T08:30 | once
        Demain À 8 h 30 -                   | 2026-12-30T08:30 | once
        demain matin a 8h                   | 2026-12-30T08:00 | once
        demain soir à 8h                    | 2026-12-30T20:00 | once
        à 8 heures demain                   | 2026-12-30T08:00 | once
        tomorrow at 8:30                    | 2026-12-30T08:30 | once
        tomorrow 8:30 PM                    | 2026-12-30T20:30 | once
        après-demain à midi                 | 2026-12-31T12:00 | once
        demain à midi et demi               | 2026-12-30T12:30 | once
                    tonight at 11                       | 2026-12-29T23:00 | once
        tonight at 2                        | 2026-12-30T02:00 | once
        ce soir à minuit                    | 2026-12-30T00:00 | once
        aujourd’hui à 18h                   | 2026-12-29T18:00 | once
        at 09:00                            | 2026-12-30T09:00 | once
        at 12am                             | 2026-12-30T00:00 | once
        vendredi à 9h                       | 2027-01-01T09:00 | once
        next monday at 9am                  | 2027-01-04T09:00 | once
        le 1er février à 9h                 | 2027-02-01T09:00 | once
        on January 5th at 14:00             | 2027-01-05T14:00 | once
        le 25/01 à 9h                       | 2027-01-25T09:00 | once
        2027-03-01 08:00                    | 2027-03-01T08:00 | once
        every 2h                            | 2026-12-29T17:00 | every 2 h
        toutes les 2 heures                 | 2026-12-29T17:00 | every 2 h
        toutes les heures                   | 2026-12-29T16:00 | every 1 h
        every 30 min                        | 2026-12-29T15:30 | every 30 min
        every weekday at 08:00              | 2026-12-30T08:00 | every Monday, Tuesday, Wednesday, Thursday, Friday at 08:00
        en semaine à 8h                     | 2026-12-30T08:00 | every Monday, Tuesday, Wednesday, Thursday, Friday at 08:00
        tous les jours ouvrés à 8h          | 2026-12-30T08:00 | every Monday, Tuesday, Wednesday, Thursday, Friday at 08:00
        du lundi au vendredi à 8h           | 2026-12-30T08:00 | every Monday, Tuesday, Wednesday, Thursday, Friday at 08:00
        tous les jours à 18h                | 2026-12-29T18:00 | every day at 18:00
        every morning at 7                  | 2026-12-30T07:00 | every day at 07:00
        at 9pm every day                    | 2026-12-29T21:00 | every day at 21:00
        tous les lundis et jeudis à 9h      | 2026-12-31T09:00 | every Monday, Thursday at 09:00
        on Mondays at 10:15                 | 2027-01-04T10:15 | every Monday at 10:15
        chaque week-end à 10h               | 2027-01-02T10:00 | every Saturday, Sunday at 10:00
        """)
    void readsTimesAsPeopleTypeThem(String when, LocalDateTime first, String recurrence) {
        for (String prompt : List.of("Vérifie l’été\n  2 fois", "3 things to check", "a test", "!away fix it")) {
            Schedule schedule = ScheduleParser.parse(when + " " + prompt, NOW);

            assertThat(schedule.first().atZone(NOW.getZone()).toLocalDateTime()).isEqualTo(first);
            assertThat(schedule.recurrence().describe().in(Language.EN)).startsWith(recurrence);
            assertThat(schedule.prompt()).isEqualTo(prompt);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        tomorrow at 8 go                    | Do you mean 08:00 or 20:00?
        tomorrow at 3:00 go                 | Do you mean 03:00 or 15:00?
        at 8:30 go                          | Do you mean 08:30 or 20:30?
        le 03/04 à 9h go                    | 2027-03-04 or 2027-04-03
        tuesday at 18:00 go                 | 2027-01-05 or 2026-12-29
        next friday at 18:00 go             | 2027-01-01 or 2027-01-08
        tomorrow go                         | At what time?
        every day go                        | At what time?
        every 2 days at 8h go               | part of the time?
        every 2h on weekdays go             | part of the time?
        tous les jours à 8h sauf lundi go   | part of the time?
        every day at 8h and 18h go          | part of the time?
        tomorrow at 08:00 UTC go            | part of the time?
        in 20 go                            | When should it run?
        every month go                      | cannot be monthly
                    le 1er janvier à minuit go          | 2027-01-01 00:00 or 2027-01-02 00:00
                    run the tests                       | When should it run?
        in 20m                              | What should it run?
        every 1m go                         | shortest interval is 5 minutes
        today at 09:00 go                   | has passed: Tuesday 29 December 2026 at 09:00
        at 25:00 go                         | no such date or time
        le 30 février à 9h go               | no such date or time
        in 999999 weeks go                  | within a year
        """)
    void asksOrRefusesRatherThanGuess(String typed, String answer) {
        assertThatThrownBy(() -> ScheduleParser.parse(typed, NOW))
                .isInstanceOf(Declined.class)
                .hasMessageContaining(answer);
    }

    @Test
    void tomorrowIsInDoubtJustAfterMidnight() {
        assertThatThrownBy(() -> ScheduleParser.parse("demain à 8h go", NOW.withHour(0)))
                .hasMessageContaining("2026-12-30 or 2026-12-29");
    }

    @Test
    void aColonEndsTheTime() {
        assertThat(ScheduleParser.parse("every day at 8h: until noon, watch the logs", NOW)
                        .prompt())
                .isEqualTo("until noon, watch the logs");
    }

    @Test
    void theNextTimeIsWrittenOutInFrench() {
        assertThat(SchedulePhrase.NEXT.in(Language.FR, new Moment(NOW.toInstant(), NOW.getZone())))
                .isEqualTo("prochaine fois le mardi 29 décembre 2026 à 15:00 (Europe/Paris)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Europe/Paris", "America/Santiago", "Australia/Lord_Howe"})
    void aDailyRoutineRunsOnceADayAcrossChangesOfSummerTime(ZoneId zone) {
        for (int minute = 0; minute < 24 * 60; minute += 30) {
            Recurrence daily = new Recurrence.Weekly(List.of(DayOfWeek.values()), minute);
            Instant start =
                    LocalDate.of(2027, 1, 1).atStartOfDay(zone).toInstant().minusSeconds(1);

            assertThat(Stream.iterate(
                                    start,
                                    due -> daily.next(due, due.plusMillis(300), zone)
                                            .orElseThrow())
                            .skip(1)
                            .limit(365)
                            .map(due -> LocalDate.ofInstant(due, zone)))
                    .containsExactlyElementsOf(LocalDate.of(2027, 1, 1)
                            .datesUntil(LocalDate.of(2028, 1, 1))
                            .toList());
        }
    }
}
