package ocbridge.common.storage;

import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

final class PostgresEngine implements StorageEngine {
    private final Postgres postgres;
    private final Supplier<Handle> connector;
    private final boolean countsCommits;
    /** The count that the latest commit was to leave. */
    private long expected;

    /** @param countsCommits only for the active daemon, since the count must have one writer */
    PostgresEngine(Postgres postgres, Supplier<Handle> connector, boolean countsCommits) {
        this.postgres = postgres;
        this.connector = connector;
        this.countsCommits = countsCommits;
    }

    @Override
    public Handle connect() {
        return connector.get();
    }

    @Override
    public void beforeCommit(Handle transaction) {
        if (countsCommits) {
            expected = transaction
                    .select("UPDATE commit_counter SET commits = commits + 1 RETURNING commits")
                    .mapTo(long.class)
                    .one();
        }
    }

    @Override
    public void afterCommit() {}

    @Override
    public boolean mayLoseAnswer() {
        return countsCommits;
    }

    /** A new connection holds the daemon's lock, so the old one's transaction is over. */
    @Override
    public boolean hasLastCommit(Handle connection) {
        return connection
                        .select("SELECT commits FROM commit_counter")
                        .mapTo(long.class)
                        .one()
                == expected;
    }

    @Override
    public boolean isOutage(Throwable failure) {
        return Postgres.isOutage(failure);
    }

    @Override
    public String explainOutage() {
        return postgres + " does not answer, or cannot be written.";
    }

    /** PostgreSQL's text cannot hold U+0000. */
    @Override
    public @Nullable Object storable(@Nullable Object argument) {
        return argument instanceof String text ? text.replace('\0', '\uFFFD') : argument;
    }
}
