package ocbridge.daemon.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Postgres;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.data.ScratchFolder;
import org.jspecify.annotations.Nullable;

/** A backup on disk. */
public record BackupFile(Path path) {
    /** The file appears whole and for its owner alone, or not at all. */
    public void create(Consumer<OutputStream> source) {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new SetupException(path + " exists already. Name a new file.");
        }
        try {
            Path draft = Files.createTempFile(path.toAbsolutePath().getParent(), ".ocbridge-", ".part");
            try {
                try (OutputStream out = Files.newOutputStream(draft)) {
                    source.accept(out);
                }
                BackupZip.open(draft).close();
                sync(draft);
                Files.move(draft, path);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new SetupException(
                    "Cannot write %s (%s). Its folder must exist, be yours and have room.".formatted(path, e), e);
        }
    }

    /** @param postgres null to restore into the folder itself */
    public void restoreInto(DataFolder data, @Nullable Postgres postgres) {
        if (!Files.isRegularFile(path)) {
            throw new SetupException("There is no file " + path + ".");
        }
        try (ZipFile zip = BackupZip.open(path)) {
            DataFolder.Lock lock = data.tryLock()
                    .orElseThrow(() ->
                            new SetupException("An ocbridge is using DATA_DIR (%s). Stop it, and move that folder away."
                                    .formatted(data.path())));
            try (lock) {
                if (postgres == null) {
                    restore(zip, data);
                } else {
                    load(zip, data, postgres);
                }
            }
        } catch (ZipException e) {
            throw new SetupException("%s is not a whole ocbridge backup: %s.".formatted(path, e.getMessage()), e);
        } catch (IOException e) {
            throw new SetupException("Cannot restore %s into DATA_DIR (%s): %s".formatted(path, data.path(), e), e);
        }
    }

    private static void restore(ZipFile zip, DataFolder data) throws IOException {
        if (data.hasDatabase()) {
            throw alreadyHolds(data, "a database");
        }
        try (ScratchFolder scratch = ScratchFolder.in(data)) {
            BackupZip.unpack(zip, scratch.path());
            for (String name : BackupZip.FILES) {
                Path present = data.path().resolve(name);
                Path saved = scratch.path().resolve(name);
                // An identical file is allowed: an interrupted restore left it.
                if (Files.exists(present) && (Files.notExists(saved) || Files.mismatch(present, saved) >= 0)) {
                    throw alreadyHolds(data, "another " + name);
                }
            }
            // The old database's commit count would make the restored one look as if it had lost commits.
            Files.deleteIfExists(data.commitFile());
            for (String name : BackupZip.FILES) {
                Path saved = scratch.path().resolve(name);
                if (Files.exists(saved)) {
                    Path target = data.path().resolve(name);
                    Files.createDirectories(target.getParent());
                    sync(saved);
                    Files.move(saved, target, StandardCopyOption.ATOMIC_MOVE);
                }
            }
        }
    }

    private static void load(ZipFile zip, DataFolder data, Postgres postgres) throws IOException {
        try (ScratchFolder scratch = ScratchFolder.in(data)) {
            BackupZip.unpack(zip, scratch.path());
            new PostgresBackup(data, postgres).load(new DataFolder(scratch.path()));
        }
    }

    private static void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    private static SetupException alreadyHolds(DataFolder data, String what) {
        return new SetupException(
                "DATA_DIR (%s) holds %s, which a restore never replaces. Move the folder away, or set another DATA_DIR."
                        .formatted(data.path(), what));
    }
}
