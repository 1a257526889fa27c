package ocbridge.common.storage;

import java.nio.file.Path;
import java.sql.SQLException;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/**
 * After a kill or a failed write, H2 looks for its newest chunk by a shortcut. In a file whose space has been reused it
 * may settle on an older one, and silently lose commits. Scanning the whole file finds the right one.
 */
public final class Recovery {
    private Recovery() {}

    /**
     * Call it before each opening of the file. It leaves the header pointing at the last commit.
     *
     * @return H2's version of that commit; 0 if there is none, or the file does not open
     */
    public static long findLastCommit(Path file) throws SQLException {
        if (file.toFile().length() == 0) {
            return 0;
        }
        try (MVStore store = new MVStore.Builder()
                .fileName(file.toAbsolutePath().toString())
                .recoveryMode()
                .autoCommitDisabled()
                .open()) {
            return store.getCurrentVersion();
        } catch (MVStoreException e) {
            // A file that is locked or damaged fails the ordinary opening too, which says so more exactly.
            if (e.getErrorCode() == DataUtils.ERROR_WRITING_FAILED) {
                throw new SQLException(e);
            }
            return 0;
        }
    }
}
