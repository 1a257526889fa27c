package ocbridge.common.storage;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.settings.SetupException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.h2.api.ErrorCode;
import org.h2.jdbcx.JdbcDataSource;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;
import org.jdbi.v3.core.ConnectionFactory;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** Opens {@code ocbridge.mv.db}, migrates it, and explains why when that cannot be done. */
public final class DatabaseFile {
    public static final String NAME = "ocbridge.mv.db";

    static final String CANNOT_WRITE =
            "The database in DATA_DIR cannot be written: the disk is full or read-only. Free some space.";

    private static final String ROLLED_BACK = "has gone back in time: it was cut short, or replaced by an older copy."
            + " Prompts could run twice, and revoked tokens work again";

    // WRITE_DELAY=0: by default a kill loses the last commits. The daemon closes the file itself, after its last write.
    private static final String OPTIONS =
            ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;TIME ZONE=UTC;QUERY_CACHE_SIZE=128;CACHE_SIZE=8192";
    private static final Set<Integer> FILE_ERRORS = Set.of(
            ErrorCode.IO_EXCEPTION_1,
            ErrorCode.IO_EXCEPTION_2,
            ErrorCode.DATABASE_IS_CLOSED,
            ErrorCode.DATABASE_IS_READ_ONLY,
            ErrorCode.DATABASE_CALLED_AT_SHUTDOWN,
            ErrorCode.OBJECT_CLOSED);

    /** The message ends a sentence that begins "The database". */
    private static final class DamageException extends Exception {
        private static final long serialVersionUID = 1L;

        DamageException(String what, @Nullable Exception cause) {
            super(what, cause);
        }
    }

    private DatabaseFile() {}

    /** @throws SetupException naming the cause and the fix */
    public static Database open(Path folder) {
        try {
            return checkAndOpen(folder);
        } catch (DamageException e) {
            throw new SetupException(
                    ("The database in DATA_DIR (%s) %s. Restore a backup: move the folder away, and run"
                                    + " `ocbridge restore FILE`. With no backup, run `ocbridge salvage`.")
                            .formatted(folder, e.getMessage()),
                    e);
        }
    }

    /** Empty if the database is damaged or has gone back in time. Any other failure throws as {@link #open} does. */
    public static Optional<Database> openIfIntact(Path folder) {
        try {
            return Optional.of(checkAndOpen(folder));
        } catch (DamageException e) {
            return Optional.empty();
        }
    }

    private static Database checkAndOpen(Path folder) throws DamageException {
        if (folder.toString().contains(";")) {
            throw new SetupException("DATA_DIR must not hold a semicolon, which H2 reads as the end of the path.");
        }
        CommitFile commitFile = CommitFile.in(folder);
        long expected = commitFile.expectedCommits();
        if (expected > 0 && folder.resolve(NAME).toFile().length() == 0) {
            throw new DamageException("was deleted or emptied", null);
        }
        JdbcDataSource source = new JdbcDataSource();
        source.setURL("jdbc:h2:file:" + folder.toAbsolutePath().resolve("ocbridge") + OPTIONS);
        ConnectionFactory opener = () -> {
            Recovery.findLastCommit(folder.resolve(NAME));
            return source.getConnection();
        };
        CommitCounter counter;
        // H2 closes the file with its last connection; this one keeps it open throughout the migration.
        try (Connection held = opener.openConnection();
                Statement statement = held.createStatement()) {
            if (held.isReadOnly()) {
                throw new SetupException(CANNOT_WRITE);
            }
            if (CommitCounter.read(held) < expected) {
                throw new DamageException(ROLLED_BACK, null);
            }
            migrate(source);
            statement.execute("CHECKPOINT SYNC");
            counter = new CommitCounter(commitFile, CommitCounter.read(held));
        } catch (SQLException | FlywayException e) {
            if (isDamage(e)) {
                throw new DamageException("is damaged or not ours", e);
            }
            throw new SetupException(explain(e, folder), e);
        }
        Database database = new Database(new H2Engine(Jdbi.create(opener), counter));
        try {
            database.atomically(() -> {});
        } catch (BridgeException e) {
            throw new SetupException(explain(e, folder), e);
        }
        return database;
    }

    private static void migrate(JdbcDataSource source) {
        new Migrations(Flyway.configure().dataSource(source).load(), "in DATA_DIR").apply();
    }

    private static String explain(Exception failure, Path folder) {
        if (hasCode(failure, Set.of(ErrorCode.DATABASE_ALREADY_OPEN_1))) {
            return "Another program has the database in DATA_DIR (%s) open. Close it first.".formatted(folder);
        }
        return isFileFailure(failure)
                ? CANNOT_WRITE
                : "The database in DATA_DIR (%s) cannot be opened: %s".formatted(folder, failure.getMessage());
    }

    private static boolean isDamage(Exception failure) {
        return hasCode(failure, Set.of(ErrorCode.FILE_CORRUPTED_1, ErrorCode.FILE_VERSION_ERROR_1))
                || causes(failure).anyMatch(EOFException.class::isInstance);
    }

    /** Whether H2 could not write to a file, be it this one or another. */
    public static boolean isFailedWrite(Throwable failure) {
        return causes(failure)
                .anyMatch(cause ->
                        cause instanceof MVStoreException e && e.getErrorCode() == DataUtils.ERROR_WRITING_FAILED);
    }

    static boolean isFileFailure(Throwable failure) {
        return hasCode(failure, FILE_ERRORS)
                || causes(failure).anyMatch(cause -> cause instanceof MVStoreException || cause instanceof IOException);
    }

    private static boolean hasCode(Throwable failure, Set<Integer> codes) {
        return causes(failure).anyMatch(cause -> cause instanceof SQLException e && codes.contains(e.getErrorCode()));
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }
}
