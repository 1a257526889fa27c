package ocbridge.common.budget;

import java.time.Duration;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.SessionId;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import org.jspecify.annotations.Nullable;

/** The {@code spending} and {@code session_meter} tables. */
public record SpendingStore(Database database, InstantSource clock, ZoneId zone) {
    public static final Retention RETENTION =
            new Retention("spending", "created_at", "TRUE", Duration.ofDays(400), 200_000);
    public static final Retention METER_RETENTION =
            new Retention("session_meter", "updated_at", "TRUE", Duration.ofDays(400), 50_000);
    /** For a backup's copy, in which no turn is running. */
    public static final List<String> END_ALL_WORK = List.of("UPDATE session_meter SET pending = 0 WHERE pending > 0");

    private static final String TOKEN = "token ";

    /** @param unpriced whether an answer came at no cost */
    public record Charge(String payer, String project, String model, double cost, boolean unpriced) {
        public boolean isOfToken() {
            return payer.startsWith(TOKEN);
        }
    }

    /**
     * @param counted how much of the session's cost has been charged
     * @param pending the running turn's part of that
     */
    public record Meter(double counted, double pending) {}

    /** An away run is paid for by whoever started it. */
    public static String payerOf(@Nullable Actor actor) {
        if (actor == null) {
            return "desk";
        }
        return actor.kind() == Actor.Kind.AWAY_RUN && !actor.name().isEmpty() ? actor.name() : actor.label();
    }

    public LocalDate today() {
        return LocalDate.ofInstant(clock.instant(), zone);
    }

    /** Returns whether it is the day's first sign that this model has no price. */
    public boolean add(Charge charge) {
        String today = today().toString();
        Optional<Boolean> known = database.find(
                row -> row.flag("unpriced"),
                "SELECT unpriced FROM spending WHERE local_day = ? AND payer = ? AND project = ? AND model = ?",
                today,
                charge.payer(),
                charge.project(),
                charge.model());
        if (known.isPresent()) {
            database.update(
                    "UPDATE spending SET cost = cost + ?, unpriced = ? WHERE local_day = ? AND payer = ? AND project = ? AND model = ?",
                    charge.cost(),
                    known.get() || charge.unpriced(),
                    today,
                    charge.payer(),
                    charge.project(),
                    charge.model());
        } else {
            database.update(
                    "INSERT INTO spending (local_day, payer, project, model, cost, unpriced, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    today,
                    charge.payer(),
                    charge.project(),
                    charge.model(),
                    charge.cost(),
                    charge.unpriced(),
                    clock.instant());
        }
        return charge.unpriced() && !known.orElse(false);
    }

    /**
     * Running turns included.
     *
     * @param payer null for everybody
     */
    double spentToday(@Nullable String payer) {
        return database
                .list(
                        row -> Map.entry(row.text("payer"), row.decimal("cost")),
                        "SELECT payer, cost FROM spending WHERE local_day = ? UNION ALL SELECT payer, pending FROM session_meter WHERE pending > 0",
                        today().toString())
                .stream()
                .filter(spent -> payer == null || payer.equals(spent.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }

    /** From that day on, summed for each payer, project and model. */
    List<Charge> since(LocalDate day) {
        return database.list(
                row -> new Charge(
                        row.text("payer"),
                        row.text("project"),
                        row.text("model"),
                        row.decimal("cost"),
                        row.flag("unpriced")),
                "SELECT payer, project, model, SUM(cost) AS cost, BOOL_OR(unpriced) AS unpriced FROM spending WHERE local_day >= ? GROUP BY payer, project, model",
                day.toString());
    }

    public Meter meter(SessionId session) {
        return database.find(
                        row -> new Meter(row.decimal("counted"), row.decimal("pending")),
                        "SELECT counted, pending FROM session_meter WHERE session_id = ?",
                        session.value())
                .orElse(new Meter(0, 0));
    }

    public void set(SessionId session, Meter meter, String payer) {
        if (database.update(
                        "UPDATE session_meter SET counted = ?, pending = ?, payer = ?, updated_at = ? WHERE session_id = ?",
                        meter.counted(),
                        meter.pending(),
                        payer,
                        clock.instant(),
                        session.value())
                == 0) {
            database.update(
                    "INSERT INTO session_meter (session_id, counted, pending, payer, updated_at) VALUES (?, ?, ?, ?, ?)",
                    session.value(),
                    meter.counted(),
                    meter.pending(),
                    payer,
                    clock.instant());
        }
    }

    /** For cost that is found after its turn has ended. A later turn's pending part stays as it is. */
    public void raise(SessionId session, double counted) {
        database.update("UPDATE session_meter SET counted = ? WHERE session_id = ?", counted, session.value());
    }
}
