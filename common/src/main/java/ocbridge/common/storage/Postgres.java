package ocbridge.common.storage;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.settings.SetupException;
import ocbridge.common.text.Texts;
import okhttp3.HttpUrl;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.ds.PGSimpleDataSource;

/** The PostgreSQL database that {@code DATABASE_URL} names. Its {@code toString} leaves the password out. */
public final class Postgres {
    public static final String SETTING = "DATABASE_URL";
    private static final String SCHEMA = "ocbridge";
    /** "ocbridge" in ASCII. Whoever holds this advisory lock is the active daemon. */
    private static final long LOCK = 0x6f63627269646765L;

    private static final int OLDEST_VERSION = 15;
    private static final int DEFAULT_PORT = 5432;
    private static final int CONNECT_SECONDS = 5;

    private final HttpUrl url;
    private final int port;

    private Postgres(HttpUrl url, int port) {
        this.url = url;
        this.port = port;
    }

    /** The value is never quoted back, since it holds a password. */
    public static Optional<Postgres> read(SettingsReader settings) {
        return settings.text(SETTING).flatMap(typed -> {
            HttpUrl url =
                    typed.matches("postgres(ql)?://.*") ? HttpUrl.parse(typed.replaceFirst("^\\w+", "http")) : null;
            if (url == null || url.pathSize() != 1 || url.pathSegments().get(0).isEmpty() || url.fragment() != null) {
                settings.reject(
                        SETTING,
                        "must look like postgresql://user:password@host/database, with any / ? # or % in the password percent-encoded");
                return Optional.empty();
            }
            return Optional.of(new Postgres(url, typed.matches(".*:\\d+/[^@]*") ? url.port() : DEFAULT_PORT));
        });
    }

    /** Connections that see that schema alone. A frozen daemon's transaction is ended, so that it blocks no other. */
    public PGSimpleDataSource source(String schema) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setURL("jdbc:postgresql://%s:%d%s%s"
                .formatted(
                        url.host().contains(":") ? "[" + url.host() + "]" : url.host(),
                        port,
                        url.encodedPath(),
                        url.encodedQuery() == null ? "" : "?" + url.encodedQuery()));
        if (!url.username().isEmpty()) {
            source.setUser(url.username());
        }
        if (!url.password().isEmpty()) {
            source.setPassword(url.password());
        }
        source.setCurrentSchema(schema);
        source.setApplicationName("ocbridge");
        source.setConnectTimeout(CONNECT_SECONDS);
        source.setSocketTimeout(Math.toIntExact(Duration.ofMinutes(1).toSeconds()));
        source.setOptions("-c idle_in_transaction_session_timeout=" + Lease.SESSION_TIMEOUT.toMillis());
        // A failed statement's detail would put prompts and keys in the log.
        source.setLogServerErrorDetail(false);
        return source;
    }

    public PGSimpleDataSource source() {
        return source(SCHEMA);
    }

    /**
     * Changes nothing.
     *
     * @return the server's version, and whether a daemon is active
     * @throws SetupException naming the cause
     */
    public String check() {
        return explained(() -> {
            migrations().arePending();
            try (Handle connection = Jdbi.open(source())) {
                requireUsable(connection);
                boolean isHeld = connection
                        .select(
                                "SELECT COUNT(*) > 0 FROM pg_locks WHERE locktype = 'advisory' AND granted AND classid::bigint << 32 | objid::bigint = ? AND database = (SELECT oid FROM pg_database WHERE datname = current_database())",
                                LOCK)
                        .mapTo(boolean.class)
                        .one();
                return "%s, version %s, with %s"
                        .formatted(
                                this,
                                connection
                                        .select("SHOW server_version")
                                        .mapTo(String.class)
                                        .one(),
                                isHeld ? "an active daemon" : "no active daemon");
            }
        });
    }

    /**
     * For the command line, beside a daemon or not.
     *
     * @throws SetupException naming the cause
     */
    public Database open() {
        explained(() -> migrations().arePending() && whileNoDaemon(() -> {}));
        return new Database(new PostgresEngine(this, () -> Jdbi.open(source()), false));
    }

    /**
     * Migrates, and holds the daemon's lock during the work.
     *
     * @return true
     * @throws SetupException if a daemon is active
     */
    public boolean whileNoDaemon(Runnable work) {
        return explained(() -> {
            try (Handle connection = Jdbi.open(source())) {
                if (!tryLock(connection)) {
                    throw new SetupException(
                            "A daemon is active on %s. Stop it and its standbys first.".formatted(this));
                }
                migrations().apply();
                work.run();
                return true;
            }
        });
    }

    static boolean tryLock(Handle connection) {
        return connection
                .select("SELECT pg_try_advisory_lock(?)", LOCK)
                .mapTo(boolean.class)
                .one();
    }

    Migrations migrations() {
        PGSimpleDataSource source = source();
        source.setOptions("");
        source.setSocketTimeout(0);
        return new Migrations(
                Flyway.configure()
                        .dataSource(source)
                        .schemas(SCHEMA)
                        .locations("db/migration", "db/postgresql")
                        .load(),
                "at " + SETTING);
    }

    void requireUsable(Handle connection) {
        if (connection
                .select(
                        "SELECT current_setting('server_version_num')::int / 10000 < ? OR current_setting('server_encoding') <> 'UTF8'",
                        OLDEST_VERSION)
                .mapTo(boolean.class)
                .one()) {
            throw new SetupException(
                    "%s must be PostgreSQL %d or newer, and its encoding UTF8.".formatted(this, OLDEST_VERSION));
        }
        if (connection
                .select(
                        "SELECT to_regnamespace(?) IS NULL AND NOT has_database_privilege(current_database(), 'CREATE')",
                        SCHEMA)
                .mapTo(boolean.class)
                .one()) {
            throw new SetupException("The user in %s may not create a schema in %s. Make it the database's owner."
                    .formatted(SETTING, this));
        }
    }

    <T> T explained(Supplier<T> work) {
        try {
            return work.get();
        } catch (JdbiException | FlywayException e) {
            String cause = sqlCause(e)
                    .map(SQLException::getMessage)
                    .orElse(e.getClass().getSimpleName());
            throw new SetupException(
                    "Cannot use %s (%s). Check %s.".formatted(this, Texts.oneLine(cause, 300), SETTING), e);
        }
    }

    /** A lost connection, a server that is stopping, read-only or out of room, or a session that timed out. */
    public static boolean isOutage(Throwable failure) {
        return failure instanceof ConnectionException
                || sqlCause(failure)
                        .map(SQLException::getSQLState)
                        .filter(state -> state.matches("(08|53|57|58).*|25006|25P03"))
                        .isPresent();
    }

    private static Optional<SQLException> sqlCause(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .findFirst();
    }

    @Override
    public String toString() {
        return "PostgreSQL at %s:%d%s".formatted(url.host(), port, url.encodedPath());
    }
}
