package ocbridge.daemon.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.daemon.data.DataFolder;

/** A backup's zip format. Only a fixed list of files is unpacked, so an entry's name cannot choose a path. */
final class BackupZip {
    /** The database is last, so that a restore which was cut short leaves none. */
    static final List<String> FILES = List.of(
            DataFolder.ADMIN_TOKEN,
            DataFolder.AWAY_POLICY,
            "matrix/recovery-key",
            "matrix/login.json",
            "matrix/store.mv.db",
            DatabaseFile.NAME);

    /** Tells a backup from a zip of a live folder, whose prompts would run again. */
    private static final String COMMENT = "ocbridge backup";

    private BackupZip() {}

    static void pack(Path folder, OutputStream out) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (String name : FILES) {
                if (Files.exists(folder.resolve(name))) {
                    zip.putNextEntry(new ZipEntry(name));
                    Files.copy(folder.resolve(name), zip);
                }
            }
            zip.setComment(COMMENT);
        }
    }

    static ZipFile open(Path file) throws IOException {
        ZipFile zip = new ZipFile(file.toFile());
        if (!COMMENT.equals(zip.getComment()) || zip.getEntry(DatabaseFile.NAME) == null) {
            zip.close();
            throw new ZipException("`ocbridge backup` did not finish or make it");
        }
        return zip;
    }

    static void unpack(ZipFile zip, Path folder) throws IOException {
        for (String name : FILES) {
            ZipEntry entry = zip.getEntry(name);
            if (entry == null) {
                continue;
            }
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                Files.copy(in, file);
                if (in.getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException(name + " is damaged");
                }
            }
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        }
    }
}
