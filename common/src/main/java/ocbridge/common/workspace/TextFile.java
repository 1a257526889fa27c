package ocbridge.common.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import ocbridge.common.text.Hashes;
import ocbridge.common.workspace.EditRefusal.Reason;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A place in the project that has passed the guard, for the editor. Each method may throw an {@link EditRefusal}. */
public final class TextFile {
    public static final int MAX_MB = 1;
    private static final int MAX_BYTES = MAX_MB * 1_000_000;
    private static final Logger LOG = LoggerFactory.getLogger(TextFile.class);
    /** Of two tabs that save the same version, the second must see the first's. */
    private static final Object SAVING = new Object();

    /** The text is exact, with its line ends and its byte-order mark. */
    public record Content(String text, String version) {
        public static final Content ABSENT = new Content("", "");
    }

    /** Unless it was saved, {@code file} is what somebody else wrote meanwhile. */
    public record Outcome(boolean isSaved, Content file) {}

    private final Path root;
    private final Path place;

    TextFile(Path root, Path place) {
        this.root = root;
        this.place = place;
    }

    public Content read() {
        if (!Files.exists(place, NOFOLLOW_LINKS)) {
            return Content.ABSENT;
        } else if (!Files.isRegularFile(place, NOFOLLOW_LINKS)) {
            throw new EditRefusal(Reason.NOT_A_FILE);
        }
        try (OpenFile file = OpenFile.open(root, root.relativize(place), Long.MAX_VALUE)) {
            return decode(file.read().readNBytes(MAX_BYTES + 1));
        } catch (IOException e) {
            throw refusal(e);
        }
    }

    /** Writes only over that version. The file is replaced in one step, so a kill leaves the old text or the new. */
    public Outcome save(byte[] data, String version) {
        Content wanted = decode(data);
        synchronized (SAVING) {
            Content found = read();
            if (found.equals(wanted)) {
                // A save whose answer was lost is sent again. Creating what exists is no such case.
                return new Outcome(!version.isEmpty() || data.length > 0, found);
            } else if (!found.version().equals(version)) {
                return new Outcome(false, found);
            }
            requireWritable();
            try (OpenFolder folder = OpenFolder.above(root, root.relativize(place))) {
                return replace(folder, found, wanted);
            } catch (IOException e) {
                throw refusal(e);
            }
        }
    }

    private void requireWritable() {
        if (Files.exists(place) && !Files.isWritable(place)) {
            throw new EditRefusal(Reason.NO_PERMISSION);
        }
        if (Stream.iterate(place.getParent(), Objects::nonNull, Path::getParent).anyMatch(Files::isRegularFile)) {
            throw new EditRefusal(Reason.NOT_A_FILE);
        }
    }

    private Outcome replace(OpenFolder folder, Content old, Content wanted) throws IOException {
        Path name = place.getFileName();
        Path draft = Path.of("." + UUID.randomUUID() + ".part");
        boolean isRenamed = false;
        FileChannel channel = folder.create(draft);
        try (channel) {
            if (!old.equals(Content.ABSENT)) {
                copyAttributes(folder.attributes(name).readAttributes(), folder.attributes(draft));
            }
            Channels.newOutputStream(channel).write(wanted.text().getBytes(UTF_8));
            channel.force(true);
            // Again, since the writing took time.
            Content found = read();
            if (!found.equals(old)) {
                return new Outcome(false, found);
            }
            folder.rename(draft, name);
            isRenamed = true;
            return new Outcome(true, wanted);
        } finally {
            if (!isRenamed) {
                folder.delete(draft);
            }
        }
    }

    private void copyAttributes(PosixFileAttributes old, PosixFileAttributeView draft) throws IOException {
        draft.setPermissions(old.permissions());
        try {
            draft.setGroup(old.group());
            draft.setOwner(old.owner());
        } catch (FileSystemException e) {
            LOG.debug("Only root can give {} back to its owner", place, e);
        }
    }

    private static Content decode(byte[] data) {
        if (data.length > MAX_BYTES) {
            throw new EditRefusal(Reason.TOO_LARGE);
        }
        String text = new String(data, UTF_8);
        if (text.indexOf('\0') >= 0 || !Arrays.equals(text.getBytes(UTF_8), data)) {
            throw new EditRefusal(Reason.NOT_TEXT);
        }
        return new Content(text, Hashes.sha256(text));
    }

    private static EditRefusal refusal(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return new EditRefusal(Reason.NO_PERMISSION);
        }
        String cause = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return new EditRefusal(Reason.DISK, requireNonNullElse(cause, ""));
    }
}
