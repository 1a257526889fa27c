package ocbridge.common.storage;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.h2.jdbc.JdbcConnection;
import org.jspecify.annotations.Nullable;

/** Copies the rows of one schema into the empty tables of another, between H2 and PostgreSQL. The caller commits the target. */
public record TableCopy(Connection from, Connection to) {
    /** Each database keeps its own. */
    private static final Set<String> LEFT_OUT =
            Set.of("flyway_schema_history", "commit_counter", "daemon_term", "stored_file");
    /** Few, since a row may hold a file. */
    private static final int ROWS_AT_ONCE = 20;

    public void run() throws SQLException {
        from.setAutoCommit(false);
        from.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        to.setAutoCommit(false);
        for (Connection connection : List.of(from, to)) {
            if (!connection.isWrapperFor(JdbcConnection.class)) {
                execute(connection, "SET LOCAL idle_in_transaction_session_timeout = 0");
            }
        }
        Map<String, String> targets = tablesOf(to);
        Map<String, String> sources = tablesOf(from);
        for (String table : parentsFirst(targets)) {
            String source = sources.get(table);
            if (source != null) {
                copy(source, requireNonNull(targets.get(table)));
            }
        }
        from.rollback();
    }

    public static boolean hasRows(Connection connection) throws SQLException {
        for (String table : tablesOf(connection).values()) {
            try (Statement query = connection.createStatement();
                    ResultSet rows = query.executeQuery("SELECT 1 FROM " + quoted(table) + " LIMIT 1")) {
                if (rows.next()) {
                    return true;
                }
            }
        }
        return false;
    }

    private void copy(String source, String target) throws SQLException {
        Map<String, String> columns =
                names(to.getMetaData().getColumns(null, to.getSchema(), target, null), "COLUMN_NAME");
        try (Statement query = from.createStatement()) {
            query.setFetchSize(ROWS_AT_ONCE);
            ResultSet rows = query.executeQuery("SELECT * FROM " + quoted(source));
            List<String> names = new ArrayList<>();
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                names.add(quoted(
                        requireNonNull(columns.get(lower(rows.getMetaData().getColumnName(column))))));
            }
            try (PreparedStatement insert = to.prepareStatement("INSERT INTO %s (%s) VALUES (%s)"
                    .formatted(
                            quoted(target),
                            String.join(", ", names),
                            String.join(", ", Collections.nCopies(names.size(), "?"))))) {
                for (long count = 1; rows.next(); count++) {
                    for (int column = 1; column <= names.size(); column++) {
                        insert.setObject(column, value(rows, column));
                    }
                    insert.addBatch();
                    if (count % ROWS_AT_ONCE == 0) {
                        insert.executeBatch();
                    }
                }
                insert.executeBatch();
            }
        }
        continueIds(target);
    }

    private static @Nullable Object value(ResultSet row, int column) throws SQLException {
        return switch (row.getMetaData().getColumnType(column)) {
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> row.getObject(column, OffsetDateTime.class);
            case Types.VARCHAR, Types.CLOB ->
                Optional.ofNullable(row.getString(column))
                        .map(text -> text.replace('\0', '\uFFFD'))
                        .orElse(null);
            case Types.BINARY, Types.VARBINARY, Types.BLOB -> row.getBytes(column);
            default -> row.getObject(column);
        };
    }

    /** Rows that come with their ids do not move the counter that gives the next one. */
    private void continueIds(String table) throws SQLException {
        try (Statement query = to.createStatement();
                PreparedStatement identities = to.prepareStatement(
                        "SELECT column_name FROM information_schema.columns WHERE table_schema = ? AND table_name = ? AND is_identity = 'YES'")) {
            identities.setString(1, to.getSchema());
            identities.setString(2, table);
            for (String column : names(identities.executeQuery(), "column_name").values()) {
                ResultSet highest =
                        query.executeQuery("SELECT MAX(%s) FROM %s".formatted(quoted(column), quoted(table)));
                highest.next();
                execute(
                        to,
                        "ALTER TABLE %s ALTER COLUMN %s RESTART WITH %d"
                                .formatted(quoted(table), quoted(column), highest.getLong(1) + 1));
            }
        }
    }

    private Set<String> parentsFirst(Map<String, String> tables) throws SQLException {
        Set<String> ordered = new LinkedHashSet<>();
        while (ordered.size() < tables.size()) {
            for (Map.Entry<String, String> table : tables.entrySet()) {
                if (!ordered.contains(table.getKey())
                        && ordered.containsAll(names(
                                        to.getMetaData().getImportedKeys(null, to.getSchema(), table.getValue()),
                                        "PKTABLE_NAME")
                                .keySet())) {
                    ordered.add(table.getKey());
                }
            }
        }
        return ordered;
    }

    private static Map<String, String> tablesOf(Connection connection) throws SQLException {
        Map<String, String> tables = names(
                connection.getMetaData().getTables(null, connection.getSchema(), null, new String[] {"TABLE"}),
                "TABLE_NAME");
        tables.keySet().removeAll(LEFT_OUT);
        return tables;
    }

    /** Each name as it is stored, under its lower-case form. H2 stores most in capitals. */
    private static Map<String, String> names(ResultSet rows, String column) throws SQLException {
        try (rows) {
            Map<String, String> names = new LinkedHashMap<>();
            while (rows.next()) {
                names.put(lower(rows.getString(column)), rows.getString(column));
            }
            return names;
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static String quoted(String name) {
        return '"' + name + '"';
    }
}
