package ocbridge.common.storage;

import java.sql.Connection;
import java.sql.SQLException;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;

/**
 * Keeps one open H2 file from growing. Each commit adds a chunk of some 20 KB, which one live page is enough to pin,
 * and {@code WRITE_DELAY=0} stops the thread that would gather such pages.
 */
public final class Compactor {
    private static final int COMMITS_BETWEEN_RUNS = 100;
    private static final int TARGET_FILL_PERCENT = 80;
    private static final int MAX_REWRITTEN_BYTES = 1 << 20;

    private final MVStore store;
    private long lastVersion;

    public Compactor(Connection connection) throws SQLException {
        SessionLocal session =
                (SessionLocal) connection.unwrap(JdbcConnection.class).getSession();
        store = session.getDatabase().getStore().getMvStore();
        lastVersion = store.getCurrentVersion();
    }

    /** H2 closes its file after a failed write, on whichever connection. */
    public boolean isFileOpen() {
        return !store.isClosed();
    }

    /** A version that {@link Recovery} will find again, or exceed, after a kill. */
    public long writtenVersion() {
        long version = store.getCurrentVersion();
        // Another connection may still be writing that version. This waits for it.
        store.commit();
        return version;
    }

    /**
     * H2 leaves a dead chunk alone for 45 seconds, in case its successor has not reached the disk. That wait is lifted
     * only here, right after a sync: {@code RETENTION_TIME=0} would let a power cut damage the file.
     */
    public void runIfDue() {
        if (store.getCurrentVersion() - lastVersion < COMMITS_BETWEEN_RUNS) {
            return;
        }
        int retention = store.getRetentionTime();
        store.sync();
        store.setRetentionTime(0);
        try {
            store.compact(TARGET_FILL_PERCENT, MAX_REWRITTEN_BYTES);
            store.commit();
        } finally {
            store.setRetentionTime(retention);
        }
        store.sync();
        lastVersion = store.getCurrentVersion();
    }
}
