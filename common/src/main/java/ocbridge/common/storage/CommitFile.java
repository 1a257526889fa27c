package ocbridge.common.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.common.settings.SetupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records, outside the database, how many commits the database must contain. It is written after them and never synced, so a kill,
 * a full disk or a power cut can leave it behind the database, but not ahead.
 */
public record CommitFile(Path path) {
    private static final Logger LOG = LoggerFactory.getLogger(CommitFile.class);
    private static final Pattern LINE = Pattern.compile("synced (\\d{18}) written (\\d{18}) boot (.{36})\n");
    private static final String UNKNOWN_BOOT = "?".repeat(36);
    private static final String BOOT = bootId();

    public static CommitFile in(Path folder) {
        return new CommitFile(folder.resolve("ocbridge.commits"));
    }

    /** A commit that was not synced lasts only until the machine restarts, so after that it may be missing. */
    long expectedCommits() {
        Matcher line = LINE.matcher(read());
        if (!line.matches()) {
            return 0;
        }
        boolean sameBoot = !BOOT.equals(UNKNOWN_BOOT) && BOOT.equals(line.group(3));
        return Long.parseLong(line.group(sameBoot ? 2 : 1));
    }

    /** One short write in place, which needs no free space and which no crash cuts in two. */
    void write(long synced, long written) {
        byte[] line = String.format(Locale.ROOT, "synced %018d written %018d boot %s\n", synced, written, BOOT)
                .getBytes(ISO_8859_1);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.write(line);
            if (file.length() > line.length) {
                file.setLength(line.length);
            }
        } catch (IOException e) {
            // The commit is stored, and must not be reported as failed.
            LOG.debug("Cannot write {}", path, e);
        }
    }

    private String read() {
        try {
            return Files.exists(path) ? Files.readString(path, ISO_8859_1) : "";
        } catch (IOException e) {
            throw new SetupException("%s in DATA_DIR cannot be read (%s). Check its owner.".formatted(path, e), e);
        }
    }

    /** Only Linux has one. */
    private static String bootId() {
        try {
            String id =
                    Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
            return id.length() == UNKNOWN_BOOT.length() ? id : UNKNOWN_BOOT;
        } catch (IOException e) {
            return UNKNOWN_BOOT;
        }
    }
}
