package ocbridge.common.storage;

import java.time.Duration;
import java.util.List;
import ocbridge.common.concurrent.Scheduler;

/**
 * How much history one table keeps. The oldest rows go first.
 *
 * @param since the column that a row's age counts from; a row where it is null is unfinished, and stays
 * @param condition what else must hold for a row to go, in SQL, with the row named {@code r}
 * @param maxRows counts only the rows that may go
 */
public record Retention(String table, String since, String condition, Duration maxAge, int maxRows) {
    private static final Duration PERIOD = Duration.ofMinutes(10);
    private static final int BATCH = 500;

    /** For the record of finished work. */
    public static Retention ofHistory(String table, String since, String condition) {
        return new Retention(table, since, condition, Duration.ofDays(7), 50_000);
    }

    public void enforce(Database database, Scheduler scheduler) {
        scheduler.execute(() -> prune(database, scheduler));
        scheduler.every(PERIOD, () -> prune(database, scheduler));
    }

    /** Each batch is a task and a transaction of its own, so that prompts get their turn in between. */
    public void prune(Database database, Scheduler scheduler) {
        int deleted = database.transaction(db -> {
            int expired = db.count(
                    prunable() + " AND r." + since + " < ?", scheduler.now().minus(maxAge));
            int due = Math.min(BATCH, Math.max(expired, db.count(prunable()) - maxRows));
            if (due == 0) {
                return 0;
            }
            // As a subquery of the DELETE, H2 would run this again for each row that it deletes.
            List<String> ids = db.list(
                    row -> Long.toString(row.number("id")),
                    "SELECT r.id %s ORDER BY r.%s, r.id LIMIT %d".formatted(prunable(), since, due));
            return db.update("DELETE FROM %s WHERE id IN (%s)".formatted(table, String.join(",", ids)));
        });
        if (deleted == BATCH) {
            scheduler.execute(() -> prune(database, scheduler));
        }
    }

    private String prunable() {
        return "FROM %s r WHERE r.%s IS NOT NULL AND (%s)".formatted(table, since, condition);
    }
}
