package ocbridge.common.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import ocbridge.common.ManualScheduler;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.storage.Retention;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoundedStorageTest {
    @TempDir
    Path folder;

    private final ManualScheduler scheduler = new ManualScheduler();
    private Database database;

    @BeforeEach
    void open() {
        database = DatabaseFile.open(folder);
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void turnsGoAWeekAfterTheirEndUnlessTheyAreStillConsulted() {
        long room = conversation("ROOM", 0);
        end(turn(room), 9, "CUT_OFF");
        end(turn(room), 8, null);
        long recent = end(turn(room), 6, null);
        long unfinished = turn(room);
        long abandoned = end(turn(conversation("ROOM", 0)), 8, "CUT_OFF");

        prune(HistoryRetention.TURNS);

        assertThat(ids("turn")).containsExactly(recent, unfinished, abandoned);
    }

    @Test
    void onlyIdleTurtlesWithNoTurnLeftAreForgotten() {
        conversation("TURTLE", 91);
        long withJob = conversation("TURTLE", 91);
        end(turn(withJob), 1, null);
        long recent = conversation("TURTLE", 89);
        long room = conversation("ROOM", 91);
        long busy = conversation("TURTLE", 91);
        turn(busy);

        prune(HistoryRetention.TURTLES);

        assertThat(ids("conversation")).containsExactly(withJob, recent, room, busy);
    }

    @Test
    void aFloodIsCutToTheCapInBatches() {
        long room = conversation("ROOM", 0);
        long unfinished = turn(room);
        database.atomically(() -> {
            for (int i = 0; i < 1200; i++) {
                end(turn(room), 1, null);
            }
        });
        long newest = end(turn(room), 0, null);

        turnsCappedAt(1).prune(database, scheduler);
        assertThat(ids("turn")).hasSize(702);
        scheduler.runAll();

        assertThat(ids("turn")).containsExactly(unfinished, newest);
    }

    @Test
    void theFileStopsGrowingUnderSteadyUse() throws IOException {
        long room = conversation("ROOM", 0);
        for (int i = 1; i <= 3000; i++) {
            end(turn(room), 0, null);
            if (i % 100 == 0) {
                prune(turnsCappedAt(500));
                assertThat(Files.size(folder.resolve("ocbridge.mv.db"))).isLessThan(5_000_000);
            }
        }
    }

    @Test
    void aFileWhoseSpaceIsReusedKeepsEveryCommitThroughAKill(@TempDir Path copies) throws IOException {
        database.update("CREATE TABLE note (id INTEGER PRIMARY KEY, text VARCHAR)");
        for (int i = 1; i <= 500; i++) {
            database.update("INSERT INTO note VALUES (?, ?)", i, "x".repeat(i % 120 < 15 ? 30_000 : 1));
            if (i > 100 && i % 120 < 15 && i % 5 == 4) {
                // A copy of the open file is what a kill would leave.
                Path left = Files.createDirectory(copies.resolve("after-" + i));
                Files.copy(folder.resolve("ocbridge.mv.db"), left.resolve("ocbridge.mv.db"));
                try (Database restarted = DatabaseFile.open(left)) {
                    assertThat(restarted.count("FROM note")).isEqualTo(i);
                }
            }
        }
    }

    @Test
    void aDatabaseFromANewerReleaseIsRefusedAndKept() {
        long room = conversation("ROOM", 0);
        database.update("""
                INSERT INTO "flyway_schema_history" ("installed_rank", "version", "description", "type", "script",
                                                     "installed_by", "execution_time", "success")
                VALUES (999, '999', 'later', 'SQL', 'V999__later.sql', '', 0, TRUE)""");
        database.close();

        assertThatThrownBy(this::open).isInstanceOf(SetupException.class).hasMessageContaining("newer release");

        database = new Database(Jdbi.create("jdbc:h2:file:" + folder.resolve("ocbridge")));
        assertThat(ids("conversation")).containsExactly(room);
        assertThat(database.count("FROM \"flyway_schema_history\" WHERE \"version\" = '999'"))
                .isOne();
    }

    private static Retention turnsCappedAt(int rows) {
        return new Retention("turn", "ended_at", HistoryRetention.TURNS.condition(), Duration.ofDays(7), rows);
    }

    private void prune(Retention retention) {
        retention.prune(database, scheduler);
        scheduler.runAll();
    }

    private long conversation(String kind, int idleDays) {
        return database.insert(
                "INSERT INTO conversation (kind, address, owner, label, created_at, last_used_at)"
                        + " VALUES (?, ?, '', '', ?, ?)",
                kind,
                UUID.randomUUID().toString(),
                daysAgo(365),
                daysAgo(idleDays));
    }

    private long turn(long conversation) {
        String id = UUID.randomUUID().toString();
        return database.insert(
                "INSERT INTO turn (conversation_id, source, state, prompt, message_id, created_at)"
                        + " VALUES (?, ?, 'QUEUED', ?, ?, ?)",
                conversation,
                id,
                "prompt ".repeat(100),
                id,
                daysAgo(365));
    }

    private long end(long turn, int days, String failure) {
        database.update(
                "UPDATE turn SET state = 'DONE', prompt = NULL, session_id = 's', failure = ?, ended_at = ? WHERE id = ?",
                failure,
                daysAgo(days),
                turn);
        return turn;
    }

    private Instant daysAgo(int days) {
        return scheduler.now().minus(Duration.ofDays(days));
    }

    private List<Long> ids(String table) {
        return database.list(row -> row.number("id"), "SELECT id FROM " + table + " ORDER BY id");
    }
}
