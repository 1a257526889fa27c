package ocbridge.common.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ocbridge.common.text.Hashes;
import ocbridge.common.text.Texts;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where a project keeps the files that users send. The agent can put links there, so none is followed. */
public record ProjectInbox(Path project) {
    @FunctionalInterface
    public interface Source {
        /** Returns false, or throws, if what it wrote is not to be kept. */
        boolean writeTo(OutputStream file) throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(ProjectInbox.class);
    private static final String FOLDER = ".ocbridge/inbox";
    private static final int PREFIX_LENGTH = 10;
    private static final Pattern OURS = Pattern.compile("[0-9a-f]{10}-.+|\\.[0-9a-f-]{36}\\.part");
    /** At four bytes each, that many characters still fit into a file name. */
    private static final int MAX_NAME = 60;

    private static final Duration MAX_AGE = Duration.ofDays(7);
    private static final Duration MIN_AGE = Duration.ofHours(1);
    private static final long MAX_TOTAL_BYTES = 1_000_000_000;

    /**
     * @param key names the file's origin. The same key and name give the same path
     * @return the path from the project's folder; empty if the source gave up
     */
    public Optional<String> save(String key, String name, Source source) throws IOException {
        Path folder = folder();
        // First, so that neither git nor the snapshots that an undo goes back to ever see a file.
        Path ignore = folder.resolve(".gitignore");
        if (!Files.isRegularFile(ignore, NOFOLLOW_LINKS) || Files.size(ignore) != 2) {
            write(ignore, file -> {
                file.write("*\n".getBytes(UTF_8));
                return true;
            });
        }
        Path target = place(folder, Hashes.sha256(key).substring(0, PREFIX_LENGTH) + "-" + safeName(name));
        return write(target, source) ? Optional.of(FOLDER + "/" + target.getFileName()) : Optional.empty();
    }

    /** Deletes the saved files that are too old, and the oldest of those that take too much room. */
    public void prune(Instant now) {
        Path folder = project.resolve(FOLDER);
        if (!Files.isDirectory(project.resolve(".ocbridge"), NOFOLLOW_LINKS)
                || !Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> newestFirst = files.filter(
                            file -> OURS.matcher(file.getFileName().toString()).matches()
                                    && Files.isRegularFile(file, NOFOLLOW_LINKS))
                    .sorted(Comparator.comparing(ProjectInbox::modified).reversed())
                    .toList();
            long total = 0;
            for (Path file : newestFirst) {
                total += Files.size(file);
                if (modified(file).isBefore(now.minus(total > MAX_TOTAL_BYTES ? MIN_AGE : MAX_AGE))) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot prune {}: {}", folder, e.toString());
        }
    }

    private static Instant modified(Path file) {
        return Instant.ofEpochMilli(file.toFile().lastModified());
    }

    /** It needs no quoting in a shell. A long one keeps its end, for the extension. */
    private static String safeName(String name) {
        String safe = Normalizer.normalize(name, Normalizer.Form.NFC)
                .replaceAll("[^\\p{L}\\p{N}._-]+", "_")
                .replaceAll("\\.{2,}", ".")
                .replaceAll("^[._]+|\\.$", "");
        return safe.isEmpty() ? "file" : Texts.tail(safe, MAX_NAME);
    }

    private static Path place(Path folder, String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException asciiLocale) {
            return folder.resolve(name.replaceAll("\\P{ASCII}", "_"));
        }
    }

    private boolean write(Path target, Source source) throws IOException {
        Path draft = target.resolveSibling("." + UUID.randomUUID() + ".part");
        try {
            try (OutputStream file = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
                if (!source.writeTo(file)) {
                    return false;
                }
            }
            // Again, since the writing took time. A link at the target itself is replaced.
            folder();
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private Path folder() throws IOException {
        Path folder = project;
        for (Path name : Path.of(FOLDER)) {
            folder = folder.resolve(name);
            try {
                Files.createDirectory(folder);
            } catch (FileAlreadyExistsException e) {
                if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
                    throw new NotDirectoryException(folder.toString());
                }
            }
        }
        return folder;
    }
}
