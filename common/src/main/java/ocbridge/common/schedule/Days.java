package ocbridge.common.schedule;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ocbridge.common.phrase.Declined;

/** Reads which days are meant: one date, or the days of each week. */
final class Days {
    private static final List<String> WEEKDAYS = List.of(
            "monday|lundi",
            "tuesday|mardi",
            "wednesday|mercredi",
            "thursday|jeudi",
            "friday|vendredi",
            "saturday|samedi",
            "sunday|dimanche");
    private static final List<String> MONTHS = List.of(
            "january|janvier|janv?",
            "february|fevrier|feb|fevr?",
            "march|mars",
            "april|avril|apr|avr",
            "may|mai",
            "june|juin",
            "july|juillet",
            "august|aout|aug",
            "september|septembre|sept?",
            "october|octobre|oct",
            "november|novembre|nov",
            "december|decembre|dec");
    private static final String WEEKDAY = "(?:" + String.join("|", WEEKDAYS) + ")";
    private static final String MONTH = "(?<month>" + String.join("|", MONTHS) + ")";
    private static final String EVERY = "(?:every|each|chaque|tous les|toutes les)";
    private static final String ON = "(?:on the |on |le )?(?:" + WEEKDAY + ",? )?";
    /** Before this hour, "tomorrow" may mean the morning after one's sleep. */
    private static final int END_OF_NIGHT = 4;

    private static final Pattern WORKING_DAYS = TypedText.part("(?:" + EVERY
            + " |on |les )?(?:week~days?|work(?:ing)?~days?|business days?|jours? (?:ouvres?|ouvrables?|de (?:la )?semaine))|(?:"
            + EVERY + " (?:jours?|matins?) )?en semaine");
    private static final Pattern WEEKENDS = TypedText.part("(?:" + EVERY + " |on |les )week-?ends?");
    private static final Pattern RANGE = TypedText.part("(?:" + EVERY + " (?:day |jours? )?)?(?:from |du )?(" + WEEKDAY
            + ")(?: (?:to|through|au) |-)(" + WEEKDAY + ")");
    private static final Pattern EVERY_DAY = TypedText.part("daily|everyday|" + EVERY + " (?:day|jours?)|" + EVERY
            + "(?= (?:morning|afternoon|evening|night|matin|apres-midi|soir|nuit))");
    private static final Pattern LISTED = TypedText.part("(?:" + EVERY + " (?:week on |semaines? le )?|(?:on |les )?(?="
            + WEEKDAY + "s))" + WEEKDAY + "s?(?:(?:,~|,? (?:and|et) | )(?:les? )?" + WEEKDAY + "s?)*");

    private static final Pattern TODAY = TypedText.part(
            "today|aujourd'?~hui|(?:this|ce|cet|cette)(?= (?:morning|afternoon|evening|matin|apres-midi|soir))");
    private static final Pattern AFTER_TOMORROW = TypedText.part("(?:the )?day after tomorrow|apres(?:-| )demain");
    private static final Pattern TOMORROW = TypedText.part("tomm?orr?ow|demain");
    private static final Pattern ISO_DATE = TypedText.part(ON + "(\\d{4})-(\\d\\d?)-(\\d\\d?)");
    private static final Pattern DAY_FIRST =
            TypedText.part(ON + "(?<day>\\d\\d?)(?:st|nd|rd|th|er)? (?:of )?" + MONTH + "(?: (?<year>20\\d\\d))?");
    private static final Pattern MONTH_FIRST =
            TypedText.part(ON + MONTH + " (?<day>\\d\\d?)(?:st|nd|rd|th)?(?:,? (?<year>20\\d\\d))?");
    private static final Pattern SLASHED = TypedText.part(ON + "(\\d\\d?)/(\\d\\d?)(?:/(?<year>20\\d\\d))?");
    private static final Pattern ONE_WEEKDAY =
            TypedText.part("(?:on |this |ce |(?<next>next ))?(?<name>" + WEEKDAY + ")(?<prochain> prochain)?");

    private Days() {}

    static Optional<List<DayOfWeek>> takeWeekly(TypedText words) {
        return words.take(WORKING_DAYS)
                .map(found -> from(DayOfWeek.MONDAY, DayOfWeek.FRIDAY))
                .or(() -> words.take(WEEKENDS).map(found -> from(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY)))
                .or(() -> words.take(RANGE).map(found -> from(weekday(found.group(1)), weekday(found.group(2)))))
                .or(() -> words.take(EVERY_DAY).map(found -> List.of(DayOfWeek.values())))
                .or(() -> words.take(LISTED)
                        .map(found -> Pattern.compile(WEEKDAY)
                                .matcher(found.group())
                                .results()
                                .map(name -> weekday(name.group()))
                                .distinct()
                                .sorted()
                                .toList()));
    }

    /**
     * @throws Declined if two dates could be meant
     * @throws DateTimeException if there is no such date
     */
    static Optional<LocalDate> takeDate(TypedText words, ZonedDateTime now) {
        LocalDate today = now.toLocalDate();
        return words.take(TODAY)
                .map(found -> today)
                .or(() -> words.take(AFTER_TOMORROW).map(found -> today.plusDays(2)))
                .or(() -> words.take(TOMORROW)
                        .map(found -> unlessAlso(now.getHour() < END_OF_NIGHT, today.plusDays(1), today)))
                .or(() -> words.take(ISO_DATE)
                        .map(found -> LocalDate.of(number(found, 1), number(found, 2), number(found, 3))))
                .or(() -> words.take(DAY_FIRST)
                        .or(() -> words.take(MONTH_FIRST))
                        .map(found -> date(
                                found,
                                indexOf(MONTHS, found.group("month")) + 1,
                                Integer.parseInt(found.group("day")),
                                today)))
                .or(() -> words.take(SLASHED).map(found -> slashed(found, today)))
                .or(() -> words.take(ONE_WEEKDAY).map(found -> coming(found, today)));
    }

    private static LocalDate coming(Matcher found, LocalDate today) {
        DayOfWeek wanted = weekday(found.group("name"));
        LocalDate coming = today.with(TemporalAdjusters.next(wanted));
        if (found.group("next") != null) {
            return unlessAlso(wanted.compareTo(today.getDayOfWeek()) > 0, coming, coming.plusWeeks(1));
        }
        return unlessAlso(wanted == today.getDayOfWeek() && found.group("prochain") == null, coming, today);
    }

    private static LocalDate slashed(Matcher found, LocalDate today) {
        int low = Math.min(number(found, 1), number(found, 2));
        int high = Math.max(number(found, 1), number(found, 2));
        LocalDate date = date(found, low, high, today);
        return high > MONTHS.size() || low == high ? date : unlessAlso(true, date, date(found, high, low, today));
    }

    private static LocalDate date(Matcher found, int month, int day, LocalDate today) {
        int coming = today.getYear() + (MonthDay.of(month, day).isBefore(MonthDay.from(today)) ? 1 : 0);
        return LocalDate.of(found.group("year") == null ? coming : Integer.parseInt(found.group("year")), month, day);
    }

    private static LocalDate unlessAlso(boolean isInDoubt, LocalDate date, LocalDate other) {
        if (isInDoubt) {
            throw new Declined(SchedulePhrase.WHICH_DAY, date, other);
        }
        return date;
    }

    private static List<DayOfWeek> from(DayOfWeek first, DayOfWeek last) {
        return IntStream.rangeClosed(0, Math.floorMod(last.getValue() - first.getValue(), WEEKDAYS.size()))
                .mapToObj(first::plus)
                .toList();
    }

    private static DayOfWeek weekday(String name) {
        return DayOfWeek.of(indexOf(WEEKDAYS, name) + 1);
    }

    private static int indexOf(List<String> names, String name) {
        return IntStream.range(0, names.size())
                .filter(i -> name.matches(names.get(i)))
                .findFirst()
                .orElseThrow();
    }

    private static int number(Matcher found, int group) {
        return Integer.parseInt(found.group(group));
    }
}
