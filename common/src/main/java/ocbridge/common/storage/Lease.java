package ocbridge.common.storage;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes one daemon the active one on a PostgreSQL database. Its one connection holds an advisory lock, so it cannot write
 * without that. What it does outside the database passes the {@link Fence}, which is open only just after that connection has
 * answered. A successor stays behind its own fence for as long, so two never act at once.
 */
public final class Lease implements AutoCloseable {
    /** The server ends a session that is silent for this long, and so frees the lock of a daemon that is frozen or cut off. */
    static final Duration SESSION_TIMEOUT = Duration.ofSeconds(5);

    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
    private static final Duration VALID_FOR = Duration.ofSeconds(3);
    private static final Duration RENEW_EVERY = Duration.ofSeconds(1);
    private static final Duration TRY_EVERY = Duration.ofMillis(250);
    private static final int SOCKET_TIMEOUT_SECONDS = 10;

    private final Postgres postgres;
    private final Jdbi jdbi;
    private final Runnable onReplaced;
    private final Database database;
    private final Thread renewer = new Thread(this::keepRenewing, "lease");
    private @Nullable Handle first;
    private long term;
    private long opensAt;

    private Lease(Postgres postgres, Runnable onReplaced) {
        this.postgres = postgres;
        this.onReplaced = onReplaced;
        PGSimpleDataSource source = postgres.source();
        source.setSocketTimeout(SOCKET_TIMEOUT_SECONDS);
        jdbi = Jdbi.create(source);
        database = new Database(new PostgresEngine(postgres, this::connect, true));
    }

    /**
     * Returns once this daemon is the active one.
     *
     * @param onStandby run once, if another is active
     * @param onReplaced must end the process, which has lost its place to another
     * @throws SetupException if the database cannot be used at first
     */
    public static Lease acquire(Postgres postgres, Runnable onStandby, Runnable onReplaced) {
        Lease lease = new Lease(postgres, onReplaced);
        return postgres.explained(() -> {
            // A standby is told now, and not when it is needed, that it is too old.
            postgres.migrations().arePending();
            Handle connection = lease.open();
            postgres.requireUsable(connection);
            if (Postgres.tryLock(connection)) {
                return lease.begin(connection);
            }
            connection.close();
            onStandby.run();
            return lease.awaitLock();
        });
    }

    public Database database() {
        return database;
    }

    private Lease awaitLock() {
        while (true) {
            try {
                Handle connection = open();
                try {
                    while (!Postgres.tryLock(connection)) {
                        pause(TRY_EVERY);
                    }
                    return begin(connection);
                } catch (JdbiException e) {
                    connection.close();
                    throw e;
                }
            } catch (JdbiException e) {
                if (!Postgres.isOutage(e)) {
                    throw e;
                }
                LOG.debug("The standby cannot reach {}", postgres, e);
                awaitRestart();
            }
        }
    }

    /** After a restart of the server, the daemon that was active gets the time to take its lock again. */
    private void awaitRestart() {
        while (true) {
            pause(RENEW_EVERY);
            try {
                jdbi.open().close();
                pause(VALID_FOR);
                return;
            } catch (JdbiException e) {
                LOG.debug("{} is still out of reach", postgres);
            }
        }
    }

    private Lease begin(Handle connection) {
        long lockedAt = System.nanoTime();
        if (postgres.migrations().arePending()) {
            // Migrations have connections of their own, and may take long.
            limitSilence(connection, Duration.ofHours(1));
            postgres.migrations().apply();
            limitSilence(connection, SESSION_TIMEOUT);
        }
        term = connection
                .select("UPDATE daemon_term SET term = term + 1 RETURNING term")
                .mapTo(long.class)
                .one();
        opensAt = lockedAt + (term == 1 ? 0 : VALID_FOR.toNanos());
        first = connection;
        Fence.close();
        renewer.setDaemon(true);
        renewer.start();
        return this;
    }

    private Handle connect() {
        Handle connection = first;
        first = null;
        if (connection != null) {
            return connection;
        }
        connection = open();
        try {
            boolean isLocked = Postgres.tryLock(connection);
            if (connection
                            .select("SELECT term FROM daemon_term")
                            .mapTo(long.class)
                            .one()
                    != term) {
                Fence.close();
                onReplaced.run();
            } else if (isLocked) {
                return connection;
            }
            // The server may not have noticed yet that our earlier connection is gone.
            throw new ConnectionException(new SQLException("The daemon's lock is held"));
        } catch (JdbiException e) {
            connection.close();
            throw e;
        }
    }

    private Handle open() {
        Handle connection = jdbi.open();
        limitSilence(connection, SESSION_TIMEOUT);
        return connection;
    }

    /** The second setting is for a daemon that freezes while it is being sent rows. */
    private static void limitSilence(Handle connection, Duration limit) {
        connection.execute("SET idle_session_timeout = %1$d; SET tcp_user_timeout = %1$d".formatted(limit.toMillis()));
    }

    private void keepRenewing() {
        while (!Thread.currentThread().isInterrupted()) {
            try {
                long asked = database.transaction(db -> {
                    long now = System.nanoTime();
                    if (db.isWritable()) {
                        db.count("FROM daemon_term");
                    } else {
                        db.update("UPDATE daemon_term SET term = term");
                    }
                    return now;
                });
                if (asked - opensAt >= 0) {
                    Fence.openFor(VALID_FOR.minusNanos(System.nanoTime() - asked));
                }
            } catch (RuntimeException e) {
                LOG.debug("The lease was not renewed", e);
            }
            pause(Fence.isOpen() ? RENEW_EVERY : TRY_EVERY);
        }
    }

    private static void pause(Duration duration) {
        LockSupport.parkNanos(duration.toNanos());
    }

    @Override
    public void close() {
        renewer.interrupt();
        database.close();
        Fence.remove();
    }
}
