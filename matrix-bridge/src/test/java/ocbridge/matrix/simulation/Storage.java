package ocbridge.matrix.simulation;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import javax.sql.DataSource;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Postgres;
import ocbridge.common.storage.StorageEngine;
import org.flywaydb.core.Flyway;
import org.h2.jdbcx.JdbcDataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * A real database, in which each commit that writes is a step. Runs share it, since migrating is slow. It is H2 in memory, or else
 * a new one on the PostgreSQL that {@code scripts/test} names in a system property.
 */
final class Storage implements AutoCloseable {
    private static final String POSTGRES = System.getProperty("ocbridge.postgres", "");

    private final Handle connection;
    private final Database inspector;
    private final List<String> tables;
    private Steps steps;

    Storage(String name) {
        DataSource source = POSTGRES.isEmpty() ? inMemory(name) : onPostgres();
        connection = Jdbi.open(source);
        if (POSTGRES.isEmpty()) {
            Flyway.configure().dataSource(source).load().migrate();
        }
        inspector = new Database(new SteppingEngine(Jdbi.open(source), step -> {}));
        tables = inspector.list(
                row -> row.text("table_name"),
                "SELECT table_name FROM information_schema.tables WHERE table_schema = CURRENT_SCHEMA AND table_name NOT LIKE 'flyway%'");
    }

    private static DataSource inMemory(String name) {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL("jdbc:h2:mem:" + name + ";TIME ZONE=UTC;QUERY_CACHE_SIZE=128");
        return source;
    }

    private static DataSource onPostgres() {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        Jdbi.create(postgres("postgres").source()).useHandle(server -> server.execute("CREATE DATABASE " + name));
        postgres(name).open().close();
        return postgres(name).source();
    }

    private static Postgres postgres(String database) {
        return Postgres.read(new SettingsReader(Map.of(Postgres.SETTING, POSTGRES + "/" + database)))
                .orElseThrow();
    }

    void reset(Steps stepsOfNextRun) {
        steps = stepsOfNextRun;
        inspector.atomically(() -> tables.forEach(table -> inspector.update("DELETE FROM " + table)));
    }

    Database openForDaemon() {
        return new Database(new SteppingEngine(connection, step -> steps.take(step)));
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
            try (var query = connection.getConnection().prepareStatement("SELECT * FROM " + table);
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
    public void close() {
        inspector.close();
        connection.close();
    }

    private record SteppingEngine(Handle connect, Consumer<String> step) implements StorageEngine {
        @Override
        public void beforeCommit(Handle transaction) {
            step.accept("before commit");
        }

        @Override
        public void afterCommit() {
            step.accept("after commit");
        }

        @Override
        public boolean isOutage(Throwable failure) {
            return false;
        }

        @Override
        public String explainOutage() {
            return "";
        }
    }
}
