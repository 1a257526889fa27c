package ocbridge.common.turn;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ocbridge.common.agent.Usage;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.storage.Database;

/** The {@code daily_usage} table. */
public record DailyUsage(Database database, Scheduler clock, ZoneId zone) implements TurnListener {
    public record Day(LocalDate date, int turns, double cost) {}

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        String day = today().toString();
        if (database.update(
                        "UPDATE daily_usage SET turns = turns + 1, cost = cost + ? WHERE local_day = ?",
                        usage.cost(),
                        day)
                == 0) {
            database.update("INSERT INTO daily_usage (local_day, turns, cost) VALUES (?, 1, ?)", day, usage.cost());
        }
    }

    /** Oldest first, quiet days included. */
    public List<Day> latest(int days) {
        LocalDate first = today().minusDays(days - 1L);
        Map<LocalDate, Day> used = database
                .list(
                        row -> new Day(
                                LocalDate.parse(row.text("local_day")), row.integer("turns"), row.decimal("cost")),
                        "SELECT * FROM daily_usage WHERE local_day >= ?",
                        first.toString())
                .stream()
                .collect(Collectors.toMap(Day::date, day -> day));
        return first.datesUntil(first.plusDays(days))
                .map(date -> used.getOrDefault(date, new Day(date, 0, 0)))
                .toList();
    }

    private LocalDate today() {
        return LocalDate.ofInstant(clock.now(), zone);
    }
}
