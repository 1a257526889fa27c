package ocbridge.common.away;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Optional;
import ocbridge.common.text.Hashes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code .opencode/work}. A build can put links there, and the daemon may reach more than the agent, so none is followed. */
record WorkFiles(Path folder) {
    static final String NOTES = "current_ticket.md";
    static final String HANDOFF = "handoff.md";
    private static final Logger LOG = LoggerFactory.getLogger(WorkFiles.class);
    private static final int MAX_BYTES = 100_000;

    Optional<String> read(String name) {
        return pathOf(name)
                .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                .flatMap(file -> {
                    try (InputStream stream = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
                        return Optional.of(new String(stream.readNBytes(MAX_BYTES), UTF_8).strip())
                                .filter(text -> !text.isEmpty());
                    } catch (IOException e) {
                        return Optional.empty();
                    }
                });
    }

    /** Changes whenever the handoff is written, even with the same text. Empty while there is none. */
    String handoffStamp() {
        return read(HANDOFF).map(this::stampOf).orElse("");
    }

    Optional<String> handoffNewerThan(String stamp) {
        return read(HANDOFF).filter(text -> !stampOf(text).equals(stamp));
    }

    private String stampOf(String handoff) {
        return pathOf(HANDOFF)
                .map(file -> file.toFile().lastModified() + " " + Hashes.sha256(handoff))
                .orElse("");
    }

    /** Empty for the notes of an earlier run. */
    Optional<String> notesSince(Instant start) {
        return pathOf(NOTES)
                .filter(file -> file.toFile().lastModified() >= start.toEpochMilli())
                .flatMap(file -> read(NOTES));
    }

    /** The old one is kept aside. A failure is only logged: the report carries the text too. */
    void replaceHandoff(Optional<String> text) {
        try {
            if (!Files.isDirectory(folder)) {
                // A run that was stopped at once has no worktree, and a folder made here would pass for it.
                return;
            }
            Path file = pathOf(HANDOFF).orElseThrow(() -> new IOException("its folder is a link"));
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.move(file, file.resolveSibling("handoff.previous.md"), StandardCopyOption.REPLACE_EXISTING);
            }
            if (text.isPresent()) {
                Files.createDirectories(folder.resolve(".opencode/work"));
                Files.writeString(file, text.get() + "\n", StandardOpenOption.CREATE_NEW);
            }
        } catch (IOException e) {
            LOG.warn("Cannot replace the handoff in {}: {}", folder, e.toString());
        }
    }

    private Optional<Path> pathOf(String name) {
        Path work = folder.resolve(".opencode/work");
        return Files.isSymbolicLink(folder.resolve(".opencode")) || Files.isSymbolicLink(work)
                ? Optional.empty()
                : Optional.of(work.resolve(name));
    }
}
