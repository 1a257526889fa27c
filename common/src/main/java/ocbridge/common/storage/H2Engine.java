package ocbridge.common.storage;

import java.sql.SQLException;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

final class H2Engine implements StorageEngine {
    private final Jdbi jdbi;
    private final @Nullable CommitCounter counter;
    private @Nullable Compactor compactor;

    H2Engine(Jdbi jdbi, @Nullable CommitCounter counter) {
        this.jdbi = jdbi;
        this.counter = counter;
    }

    /** H2 closes its file after a failed write, and a new connection opens it again. */
    @Override
    public Handle connect() {
        compactor = null;
        return jdbi.open();
    }

    @Override
    public void beforeTransaction(Handle connection) {
        try {
            if (compactor == null) {
                compactor = new Compactor(connection.getConnection());
            }
        } catch (SQLException e) {
            throw new ConnectionException(e);
        }
        compactor.runIfDue();
    }

    @Override
    public void beforeCommit(Handle transaction) {
        if (counter != null) {
            counter.beforeCommit(transaction);
        }
    }

    @Override
    public void afterCommit() {
        if (counter != null) {
            counter.afterCommit();
        }
    }

    @Override
    public void flush(Handle connection) {
        connection.execute("CHECKPOINT SYNC");
        if (counter != null) {
            counter.afterSync();
        }
    }

    @Override
    public boolean isFlushed() {
        return counter == null || counter.isSynced();
    }

    @Override
    public boolean isOutage(Throwable failure) {
        return DatabaseFile.isFileFailure(failure);
    }

    @Override
    public String explainOutage() {
        return DatabaseFile.CANNOT_WRITE;
    }
}
