package ocbridge.daemon.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Snapshot;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.data.Scratch;
import ocbridge.matrix.trixnity.DeviceBackup;

/** Made by the process that holds {@code DATA_DIR}. The copy is made harmless here, so that unzipping it is safe. */
public final class Backup {
    /** Whatever waits now will have happened by the time of a restore. */
    static final List<String> END_ALL_WORK = List.of(
            // After CUT_OFF, the next prompt first interrupts whatever the session is still doing.
            """
            UPDATE turn SET state = 'FAILED', failure = 'CUT_OFF', running_in = NULL, prompt = NULL,
                ended_at = CURRENT_TIMESTAMP WHERE ended_at IS NULL""",
            "DELETE FROM turn_attachment",
            """
            UPDATE request SET resolution = COALESCE(resolution, 'CANCELLED'), ask = NULL, answers = NULL,
                reason = NULL, closed_at = CURRENT_TIMESTAMP WHERE closed_at IS NULL""",
            "UPDATE conversation SET awaited_jobs = 0, awaited_until = NULL, read_up_to = NULL",
            "UPDATE matrix_inbox SET event = NULL, handled_at = CURRENT_TIMESTAMP WHERE handled_at IS NULL",
            """
            UPDATE matrix_outbox SET content = NULL, attempted = TRUE, refusal = 'left out of a backup',
                settled_at = CURRENT_TIMESTAMP WHERE settled_at IS NULL""",
            "DELETE FROM matrix_invite",
            "DELETE FROM away_run WHERE ended_at IS NULL",
            // A browser that signs out later must stay so.
            "DELETE FROM console_login",
            // With no position, the first sync skips all history.
            "DELETE FROM matrix_sync");

    private final DataFolder data;
    private final Database database;

    public Backup(DataFolder data, Database database) {
        this.data = data;
        this.database = database;
    }

    /** @throws SetupException if it cannot be made */
    public synchronized void writeTo(OutputStream out) {
        try (Scratch scratch = Scratch.in(data)) {
            DataFolder copy = new DataFolder(scratch.path());
            Snapshot.take(zip -> database.update("BACKUP TO ?", zip), copy.database(), Backup::endAllWork);
            DeviceBackup.copy(data.matrix(), copy.matrix());
            for (String name : List.of(DataFolder.ADMIN_TOKEN, DataFolder.AWAY_POLICY)) {
                if (Files.exists(data.path().resolve(name))) {
                    Files.copy(data.path().resolve(name), copy.path().resolve(name));
                }
            }
            Archive.pack(copy.path(), out);
        } catch (IOException | BridgeException e) {
            throw failure(e.toString(), e);
        } catch (SQLException e) {
            // Its message may quote a key.
            throw failure("H2 error " + e.getErrorCode(), e);
        }
    }

    private static void endAllWork(Statement copy) throws SQLException {
        for (String sql : END_ALL_WORK) {
            copy.execute(sql);
        }
    }

    private static SetupException failure(String what, Exception cause) {
        return new SetupException(
                "The backup failed (%s). It needs room for a copy of the data, both in DATA_DIR and where it goes."
                        .formatted(what),
                cause);
    }
}
