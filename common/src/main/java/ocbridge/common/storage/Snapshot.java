package ocbridge.common.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.zip.ZipInputStream;

/** A consistent copy of an H2 file that is in use. */
public final class Snapshot {
    public interface Source {
        /** Runs H2's {@code BACKUP TO}. Reading the file by any other handle would drop this process's lock on it. */
        void backUpTo(String zip) throws SQLException;
    }

    public interface Edit {
        void apply(Statement copy) throws SQLException;
    }

    private Snapshot() {}

    /** @param copy a new file whose name ends in {@code .mv.db}. No trace of what the edit removes stays in it */
    public static void take(Source source, Path copy, Edit edit) throws IOException, SQLException {
        Path zip = copy.resolveSibling(copy.getFileName() + ".zip");
        source.backUpTo(zip.toString());
        try (ZipInputStream packed = new ZipInputStream(Files.newInputStream(zip))) {
            requireNonNull(packed.getNextEntry());
            Files.copy(packed, copy);
        }
        Files.delete(zip);
        Recovery.findLastCommit(copy);
        String name = copy.toAbsolutePath().toString().replaceFirst("\\.mv\\.db$", "");
        try (Connection connection =
                        DriverManager.getConnection("jdbc:h2:file:" + name + ";TRACE_LEVEL_FILE=0", "", "");
                Statement statement = connection.createStatement()) {
            edit.apply(statement);
            statement.execute("SHUTDOWN COMPACT");
        }
    }
}
