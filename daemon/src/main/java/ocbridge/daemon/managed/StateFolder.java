package ocbridge.daemon.managed;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import ocbridge.common.settings.SetupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The owner-only folder that holds the record of the running server, and its log. */
final class StateFolder {
    static final long MAX_LOG_BYTES = 5_000_000;

    private static final Logger LOG = LoggerFactory.getLogger(StateFolder.class);
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    private final Path folder;
    private final Path serverFile;
    private @Nullable FileChannel lock;

    StateFolder(Path folder) {
        this.folder = folder;
        this.serverFile = folder.resolve("server.json");
    }

    /** Keeps a second daemon from adopting, and then stopping, a server that is still supervised. */
    void claim() throws IOException {
        Files.createDirectories(folder);
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        lock = FileChannel.open(folder.resolve("supervisor.lock"), CREATE, WRITE);
        if (lock.tryLock() == null) {
            throw new SetupException(
                    "Another ocbridge is running with " + folder + ". Stop it, or give this one its own DATA_DIR.");
        }
    }

    void release() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            LOG.warn("Cannot unlock {}: {}", folder, e.toString());
        }
    }

    Optional<ServerProcess> savedServer() throws IOException {
        if (Files.notExists(serverFile)) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(JSON.readValue(Files.readAllBytes(serverFile), ServerProcess.class));
        } catch (JacksonException mayQuoteThePassword) {
            LOG.warn("{} is damaged. If an earlier OpenCode is still running, end it by hand.", serverFile);
            return Optional.empty();
        }
    }

    void save(ServerProcess server) throws IOException {
        Path draft = Files.write(folder.resolve("server.json.tmp"), JSON.writeValueAsBytes(server));
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
        Files.move(draft, serverFile, ATOMIC_MOVE);
    }

    Path shell() {
        return folder.resolve("shell");
    }

    Path log() {
        return folder.resolve("opencode.log");
    }

    /** Copies and truncates, because OpenCode keeps the file open. */
    void trimLog() throws IOException {
        if (log().toFile().length() > MAX_LOG_BYTES) {
            try {
                Files.copy(log(), folder.resolve("opencode.log.1"), REPLACE_EXISTING);
            } finally {
                Files.write(log(), new byte[0]);
            }
        }
    }
}
