package ocbridge.common.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import ocbridge.common.agent.Ask;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import org.flywaydb.core.Flyway;
import org.h2.jdbcx.JdbcDataSource;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

/** The first release kept a command's folder only in the text that it showed. */
class FirstReleaseRequestsTest {
    private static final String ROWS = """
            INSERT INTO conversation (id, kind, address, owner, label, created_at, last_used_at)
            VALUES (1, 'ROOM', 'room', '', '', NOW(), NOW()), (2, 'AWAY', 'run', '', '', NOW(), NOW());
            INSERT INTO away_run (id, folder, ticket, resumed, policy, old_handoff, created_at)
            VALUES (2, '/work', '', FALSE, '{}', '', NOW());
            INSERT INTO request (conversation_id, number, remote_id, resolution, session_id, root_session_id, directory,
                                 kind, answers, reason, created_at, ask)
            SELECT v.*, 'ses', 'ses', '/work', 'PERMISSION', '[]', '', NOW(),
                   '{"action":"shell","subject":"# in src\\nls","resources":["ls"],"patterns":["ls *"]}'
            FROM (VALUES (1, 1, 'open', NULL), (1, 2, 'allowed', 'ALLOWED'), (1, 3, 'elsewhere', 'ELSEWHERE'),
                         (2, 1, 'away', 'ALLOWED')) AS v""";

    private record StoppedClock(Instant now) implements Scheduler {
        @Override
        public void after(Duration delay, Runnable work) {}
    }

    @Test
    void theyOpenAndOnlyAPersonsApprovalStands() throws SQLException {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL("jdbc:h2:mem:first-release-requests");
        try (Connection keepsItOpen = source.getConnection();
                Database database = new Database(Jdbi.create(source))) {
            Flyway.configure().dataSource(source).target("6").load().migrate();
            Jdbi.create(keepsItOpen)
                    .useHandle(handle -> handle.createScript(ROWS).execute());
            Flyway.configure().dataSource(source).load().migrate();

            Scheduler clock = new StoppedClock(Instant.EPOCH);
            List<Request> unclosed = new RequestStore(database, clock).unclosed();

            assertThat(unclosed)
                    .extracting(Request::remoteId, Request::resolution)
                    .containsExactly(
                            tuple("open", null),
                            tuple("allowed", Request.Resolution.ALLOWED),
                            tuple("away", Request.Resolution.DENIED));
            Ask.Permission permission = (Ask.Permission) unclosed.get(0).ask();
            assertThat(permission.subject()).isEqualTo("# in src\nls");
            assertThat(ShellCommands.canBeGranted(permission)).isFalse();
        }
    }
}
