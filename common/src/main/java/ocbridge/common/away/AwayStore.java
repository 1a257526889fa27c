package ocbridge.common.away;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Row;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** The {@code away_run} and {@code away_refusal} tables. */
public record AwayStore(Database database, Scheduler clock) {
    /** Run on a backup's copy, so that a restore resumes no work. */
    public static final List<String> END_ALL_WORK = List.of("DELETE FROM away_run WHERE ended_at IS NULL");

    private static final int MAX_REFUSALS = 1000;
    private static final int MAX_SUBJECT = 200;

    public Optional<AwayRun> find(ConversationId id) {
        return database.find(AwayStore::read, "SELECT * FROM away_run WHERE id = ?", id.value());
    }

    public List<AwayRun> running() {
        return database.list(AwayStore::read, "SELECT * FROM away_run WHERE running_in > '' ORDER BY id");
    }

    public List<AwayRun> runningFor(ConversationId origin) {
        return running().stream().filter(run -> origin.equals(run.origin())).toList();
    }

    boolean anyStoppedSince(ConversationId origin, Instant since) {
        return database.count(
                        "FROM away_run WHERE origin_id = ? AND ending = 'STOPPED' AND ended_at >= ?",
                        origin.value(),
                        since)
                > 0;
    }

    Optional<AwayRun> latestIn(Path folder) {
        return database.find(
                AwayStore::read, "SELECT * FROM away_run WHERE folder = ? ORDER BY id DESC LIMIT 1", folder.toString());
    }

    void add(ConversationId id, @Nullable ConversationId origin, AwayPlanner.Plan plan) {
        database.update(
                "INSERT INTO away_run (id, origin_id, folder, running_in, ticket, resumed, policy, old_handoff, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                id.value(),
                origin == null ? null : origin.value(),
                plan.folder().toString(),
                plan.folder().toString(),
                plan.ticket(),
                plan.resumed(),
                Json.write(plan.policy()),
                plan.oldHandoff(),
                clock.now());
    }

    void noteEnding(ConversationId id, AwayRun.Ending ending, String lastWords) {
        database.update(
                "UPDATE away_run SET ending = COALESCE(ending, ?), last_words = ? WHERE id = ? AND ended_at IS NULL",
                ending,
                lastWords,
                id.value());
    }

    void noteRefusal(ConversationId id, String subject, String reason) {
        if (database.count("FROM away_refusal WHERE run_id = ?", id.value()) < MAX_REFUSALS) {
            database.update(
                    "INSERT INTO away_refusal (run_id, subject, reason) VALUES (?, ?, ?)",
                    id.value(),
                    Texts.oneLine(subject, MAX_SUBJECT),
                    reason);
        }
    }

    List<AwayReport.Refused> refusals(ConversationId id) {
        return database.list(
                row -> new AwayReport.Refused(row.text("subject"), row.text("reason")),
                "SELECT * FROM away_refusal WHERE run_id = ? ORDER BY id",
                id.value());
    }

    /** False if it had ended already. */
    boolean close(ConversationId id, AwayReport report) {
        database.update("DELETE FROM away_refusal WHERE run_id = ?", id.value());
        return 0
                < database.update(
                        "UPDATE away_run SET running_in = NULL, ending = ?, last_words = '', report = ?, ended_at = ? WHERE id = ? AND ended_at IS NULL",
                        report.ending(),
                        Json.write(report),
                        clock.now(),
                        id.value());
    }

    private static AwayRun read(Row row) {
        return new AwayRun(
                new ConversationId(row.number("id")),
                row.optionalText("origin_id")
                        .map(id -> new ConversationId(Long.parseLong(id)))
                        .orElse(null),
                Path.of(row.text("folder")),
                row.text("ticket"),
                row.flag("resumed"),
                Json.read(row.text("policy"), AwayPolicy.class),
                row.text("old_handoff"),
                row.optionalText("ending").map(AwayRun.Ending::valueOf).orElse(null),
                row.text("last_words"),
                row.optionalText("report")
                        .map(json -> Json.read(json, AwayReport.class))
                        .orElse(null),
                row.instant("created_at"));
    }

    /** The run, unless its end has been decided. */
    Optional<AwayRun> findLive(ConversationId id) {
        return find(id).filter(run -> run.ending() == null);
    }
}
