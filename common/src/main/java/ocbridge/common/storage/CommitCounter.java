package ocbridge.common.storage;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jdbi.v3.core.Handle;

/** Counts commits in the {@code commit_counter} table and in the {@link CommitFile}. The database's lock guards it. */
final class CommitCounter {
    private final CommitFile file;
    private long written;
    private long synced;

    /** @param synced the count in a database that has just been synced */
    CommitCounter(CommitFile file, long synced) {
        this.file = file;
        this.synced = synced;
        written = synced;
        file.write(synced, written);
    }

    /** 0 for a database that is empty, or older than the table. */
    static long read(Connection connection) throws SQLException {
        try (ResultSet table = connection.getMetaData().getTables(null, "PUBLIC", "COMMIT_COUNTER", null)) {
            if (!table.next()) {
                return 0;
            }
        }
        try (Statement query = connection.createStatement();
                ResultSet row = query.executeQuery("SELECT commits FROM commit_counter")) {
            return row.next() ? row.getLong(1) : 0;
        }
    }

    void beforeCommit(Handle transaction) {
        transaction.execute("UPDATE commit_counter SET commits = ?", written + 1);
    }

    void afterCommit() {
        written++;
        file.write(synced, written);
    }

    void afterSync() {
        synced = written;
        file.write(synced, written);
    }

    boolean isSynced() {
        return synced == written;
    }
}
