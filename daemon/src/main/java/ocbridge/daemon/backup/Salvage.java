package ocbridge.daemon.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import ocbridge.common.conversation.ConversationSearch;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.token.TurtleTokens;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.data.ScratchFolder;
import ocbridge.matrix.trixnity.DeviceBackup;

/** Recovers what it can of a damaged database. As in a backup, pending work is ended so that none runs twice. */
public record Salvage(DataFolder data) {
    public enum Result {
        OLDER_STATE,
        EMPTY
    }

    /** Where the refused file is kept. */
    public Path original() {
        return data.path().resolve(DatabaseFile.NAME + ".damaged");
    }

    /** If this is interrupted, the daemon still refuses the folder, and it can be run again. */
    public Result run() {
        DataFolder.Lock lock = data.tryLock()
                .orElseThrow(() -> new SetupException(
                        "An ocbridge is using DATA_DIR (%s), so it needs no salvage.".formatted(data.path())));
        try (lock) {
            requireDamage();
            return replaceDatabase();
        } catch (IOException | BridgeException e) {
            throw new SetupException(
                    "Cannot salvage DATA_DIR (%s): %s. It needs room for two copies of the database."
                            .formatted(data.path(), e),
                    e);
        }
    }

    private void requireDamage() {
        if (data.isUnused() || opens(data)) {
            throw new SetupException(
                    "DATA_DIR (%s) has no damaged database, so there is nothing to salvage.".formatted(data.path()));
        }
    }

    private Result replaceDatabase() throws IOException {
        try (ScratchFolder scratch = ScratchFolder.in(data)) {
            DataFolder copy = new DataFolder(scratch.path());
            if (data.hasDatabase()) {
                Files.copy(data.database(), original(), StandardCopyOption.REPLACE_EXISTING);
                Files.copy(data.database(), copy.database());
                if (!opens(copy)) {
                    Files.delete(copy.database());
                }
            }
            Result result;
            try (Database database = DatabaseFile.open(copy.path())) {
                Backup.END_ALL_WORK.forEach(database::update);
                database.flush();
                boolean empty = new ConversationSearch(database).count() == 0
                        && new TurtleTokens(database).list().isEmpty();
                result = empty ? Result.EMPTY : Result.OLDER_STATE;
            }
            DeviceBackup.forgetPosition(data.matrix());
            Files.move(copy.database(), data.database(), StandardCopyOption.ATOMIC_MOVE);
            Files.deleteIfExists(data.commitFile());
            return result;
        }
    }

    private static boolean opens(DataFolder folder) {
        Optional<Database> database = DatabaseFile.openIfIntact(folder.path());
        database.ifPresent(Database::close);
        return database.isPresent();
    }
}
