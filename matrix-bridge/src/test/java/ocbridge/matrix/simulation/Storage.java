package ocbridge.matrix.simulation;

import java.sql.SQLException;
import java.util.List;
import ocbridge.common.storage.Database;
import org.flywaydb.core.Flyway;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.jdbcx.JdbcDataSource;
import org.jdbi.v3.core.Jdbi;

/** Real H2 in memory, in which each commit that writes is a step. Runs share it, since migrating is slow. */
final class Storage implements AutoCloseable {
    private final JdbcDataSource source = new JdbcDataSource();
    private final JdbcConnection plain;
    private final JdbcConnection connection;
    private final Jdbi jdbi;
    private final Database inspector;
    private final List<String> tables;
    private Steps steps;

    Storage(String name) throws SQLException {
        source.setURL("jdbc:h2:mem:" + name + ";TIME ZONE=UTC;QUERY_CACHE_SIZE=128");
        plain = source.getConnection().unwrap(JdbcConnection.class);
        connection = new SteppingConnection();
        Flyway.configure().dataSource(source).load().migrate();
        jdbi = Jdbi.create(() -> connection);
        inspector = new Database(Jdbi.create(source));
        tables = inspector.list(
                row -> row.text("table_name"),
                "SELECT table_name FROM information_schema.tables"
                        + " WHERE table_schema = 'PUBLIC' AND table_name NOT LIKE 'flyway%'");
    }

    void reset(Steps stepsOfNextRun) {
        steps = stepsOfNextRun;
        tables.forEach(table -> inspector.update("DELETE FROM " + table));
    }

    Database openForDaemon() {
        return new Database(jdbi);
    }

    /** Sees only what is committed. */
    Database inspector() {
        return inspector;
    }

    /** Every value of every table but two, which keep the beginning of a first prompt and the commands that were decided on. */
    String dump() throws SQLException {
        StringBuilder values = new StringBuilder();
        for (String table : tables.stream()
                .filter(name -> !name.matches("(?i)session_note|audit_entry"))
                .toList()) {
            try (var query = connection.prepareStatement("SELECT * FROM " + table);
                    var rows = query.executeQuery()) {
                while (rows.next()) {
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        values.append(rows.getString(column)).append(' ');
                    }
                }
            }
        }
        return values.toString();
    }

    @Override
    public void close() throws SQLException {
        inspector.close();
        plain.close();
    }

    private final class SteppingConnection extends JdbcConnection {
        SteppingConnection() {
            super(plain);
        }

        @Override
        public synchronized void commit() throws SQLException {
            if (!((SessionLocal) getSession()).hasPendingTransaction()) {
                super.commit();
                return;
            }
            try {
                steps.take("before commit");
            } catch (Steps.Crash crash) {
                rollback();
                throw crash;
            }
            super.commit();
            steps.take("after commit");
        }
    }
}
