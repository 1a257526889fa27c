package ocbridge.daemon.data;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import ocbridge.common.agent.BackendName;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.CommitFile;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.storage.Postgres;
import ocbridge.common.storage.StoredFiles;
import okhttp3.HttpUrl;

public record DataFolder(Path path) {
    public static final String ADMIN_TOKEN = "admin-token";
    public static final String AWAY_POLICY = "away-policy.env";

    public static final String URL_IGNORED =
            "DATABASE_URL is ignored, since DATA_DIR holds a database of its own. To move that to PostgreSQL, see docs/postgresql.md.";

    private static final String POSTGRES_MARK = "on-postgresql";

    /** The operating system lets go of it when its process ends, however that happens. */
    public interface Lock extends AutoCloseable {
        @Override
        void close() throws IOException;
    }

    public static DataFolder read(SettingsReader settings) {
        return new DataFolder(settings.path("DATA_DIR").orElse(SettingsReader.toPath("data")));
    }

    /** A folder that has a database keeps it, since {@code DATABASE_URL} may have been set for another program. */
    public Optional<Postgres> postgres(SettingsReader settings) {
        if (!isUnused()) {
            return Optional.empty();
        }
        if (settings.text(Postgres.SETTING).isEmpty() && Files.exists(path.resolve(POSTGRES_MARK))) {
            settings.reject(
                    Postgres.SETTING,
                    "is not set, but DATA_DIR has been used with PostgreSQL. Set it again, or to leave PostgreSQL, see docs/postgresql.md");
        }
        return Postgres.read(settings);
    }

    /** Whether {@code DATABASE_URL} is set, and gives way to a database in the folder. */
    public boolean ignoresDatabaseUrl(SettingsReader settings) {
        return !isUnused() && settings.text(Postgres.SETTING).isPresent();
    }

    /** Without this, one run that lacked the setting would make an empty H2 here, and the folder would then keep that. */
    public void markAsOnPostgres() {
        writeLine(POSTGRES_MARK, "The data is in the database that DATABASE_URL names.");
    }

    public Path matrix() {
        return path.resolve("matrix");
    }

    public Path pauses() {
        return path.resolve("paused");
    }

    public Path openCode() {
        return path.resolve("opencode");
    }

    public Path backend(BackendName name) {
        return path.resolve("backends").resolve(name.value());
    }

    public Path database() {
        return path.resolve(DatabaseFile.NAME);
    }

    public boolean hasDatabase() {
        return Files.exists(database());
    }

    public Path commitFile() {
        return CommitFile.in(path).path();
    }

    /** False too where a database was, and has been deleted. */
    public boolean isUnused() {
        return !hasDatabase() && Files.notExists(commitFile());
    }

    /** Makes the folder, for its owner alone. Empty if another process holds it. */
    public Optional<Lock> tryLock() {
        try {
            Files.createDirectories(path);
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            FileChannel file =
                    FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (file.tryLock() == null) {
                file.close();
                return Optional.empty();
            }
            return Optional.of(file::close);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** The generated one, for when {@code ADMIN_TOKEN} is not set. */
    public Secret adminToken() {
        return new Secret(readLine(ADMIN_TOKEN)
                .orElseGet(() -> writeLine(ADMIN_TOKEN, Secret.generate("oca_").value())));
    }

    /** Makes the generated token the same for all daemons on that database. */
    public void shareAdminToken(StoredFiles files) {
        files.read(ADMIN_TOKEN)
                .ifPresentOrElse(
                        token -> writeLine(ADMIN_TOKEN, token),
                        () -> files.write(ADMIN_TOKEN, adminToken().value()));
    }

    /** A standby answers no command. */
    public void withdrawAdminUrl() {
        writeLine("admin-url", "");
    }

    /** Where the daemon that holds the lock listens for the command line. */
    public Optional<HttpUrl> adminUrl() {
        return readLine("admin-url").map(HttpUrl::get);
    }

    public void publishAdminUrl(HttpUrl url) {
        writeLine("admin-url", url.toString());
    }

    private Optional<String> readLine(String name) {
        try {
            Path file = path.resolve(name);
            return Files.exists(file)
                    ? Optional.of(Files.readString(file).strip()).filter(line -> !line.isEmpty())
                    : Optional.empty();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private String writeLine(String name, String line) {
        try {
            Path draft = Files.writeString(Files.createTempFile(path, name, null), line + "\n");
            Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            return line;
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private SetupException unusable(IOException cause) {
        return new SetupException(
                "DATA_DIR (%s) cannot be used: %s. It must be a folder of yours, on a disk with free space."
                        .formatted(path, cause),
                cause);
    }
}
