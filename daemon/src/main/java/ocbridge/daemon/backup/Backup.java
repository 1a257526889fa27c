package ocbridge.daemon.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.away.AwayStore;
import ocbridge.common.branch.BranchStore;
import ocbridge.common.budget.SpendingStore;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.request.RequestStore;
import ocbridge.common.schedule.RoutineStore;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Snapshot;
import ocbridge.common.turn.TurnStore;
import ocbridge.common.turtle.TurtleStore;
import ocbridge.console.access.Logins;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.data.ScratchFolder;
import ocbridge.matrix.attachment.WaitingFiles;
import ocbridge.matrix.inbox.Inbox;
import ocbridge.matrix.outbox.Outbox;
import ocbridge.matrix.room.RefusedPrompts;
import ocbridge.matrix.trixnity.DeviceBackup;

/** Made by the process that holds {@code DATA_DIR}. Pending work is ended in the copy, so a restore runs nothing. */
public final class Backup {
    /** Work that is pending now will be done before any restore, and must not run twice. */
    static final List<String> END_ALL_WORK = Stream.of(
                    TurnStore.END_ALL_WORK,
                    RequestStore.END_ALL_WORK,
                    ConversationStore.END_ALL_WORK,
                    Journal.END_ALL_WORK,
                    AwayStore.END_ALL_WORK,
                    TurtleStore.END_ALL_WORK,
                    RoutineStore.END_ALL_WORK,
                    SpendingStore.END_ALL_WORK,
                    BranchStore.END_ALL_WORK,
                    Inbox.END_ALL_WORK,
                    WaitingFiles.END_ALL_WORK,
                    Outbox.END_ALL_WORK,
                    RefusedPrompts.END_ALL_WORK,
                    Logins.END_ALL_WORK)
            .flatMap(List::stream)
            .toList();

    private final DataFolder data;
    private final Database database;

    public Backup(DataFolder data, Database database) {
        this.data = data;
        this.database = database;
    }

    /** @throws SetupException if it cannot be made */
    public synchronized void writeTo(OutputStream out) {
        try (ScratchFolder scratch = ScratchFolder.in(data)) {
            DataFolder copy = new DataFolder(scratch.path());
            Snapshot.take(zip -> database.update("BACKUP TO ?", zip), copy.database(), Backup::endAllWork);
            DeviceBackup.copy(data.matrix(), copy.matrix());
            for (String name : List.of(DataFolder.ADMIN_TOKEN, DataFolder.AWAY_POLICY)) {
                if (Files.exists(data.path().resolve(name))) {
                    Files.copy(data.path().resolve(name), copy.path().resolve(name));
                }
            }
            BackupZip.pack(copy.path(), out);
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
