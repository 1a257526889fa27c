package ocbridge.daemon.backup;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.storage.Postgres;
import ocbridge.common.storage.StoredFiles;
import ocbridge.common.storage.TableCopy;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.data.ScratchFolder;
import ocbridge.matrix.trixnity.DeviceTransfer;

/** A backup has one format. PostgreSQL's data is copied into H2 files to make one, and out of them to restore one. */
public final class PostgresBackup {
    private final DataFolder data;
    private final Postgres postgres;

    public PostgresBackup(DataFolder data, Postgres postgres) {
        this.data = data;
        this.postgres = postgres;
    }

    /** @throws SetupException if it cannot be made */
    public synchronized void writeTo(OutputStream out) {
        try (ScratchFolder scratch = ScratchFolder.in(data)) {
            DataFolder copy = new DataFolder(scratch.path());
            DatabaseFile.open(copy.path()).close();
            try (Connection from = postgres.source().getConnection();
                    Connection to = connectTo(copy)) {
                new TableCopy(from, to).run();
                to.commit();
            }
            DeviceTransfer.export(postgres, data.matrix(), copy.matrix());
            Optional<String> token = new StoredFiles(postgres).read(DataFolder.ADMIN_TOKEN);
            if (token.isPresent()) {
                Files.writeString(copy.path().resolve(DataFolder.ADMIN_TOKEN), token.get() + "\n");
            }
            copyAwayPolicy(data, copy);
            try (Database database = DatabaseFile.open(copy.path())) {
                new Backup(copy, database).writeTo(out);
            }
        } catch (IOException | SQLException e) {
            throw failure("The backup", e);
        }
    }

    /** The conversations come last, in one commit, so a restore that is cut short can be run again. */
    void load(DataFolder unpacked) {
        postgres.whileNoDaemon(() -> {
            try (Connection to = postgres.source().getConnection()) {
                if (TableCopy.hasRows(to)) {
                    throw new SetupException(
                            "%s holds ocbridge's data, which a restore never replaces. Name a new database."
                                    .formatted(postgres));
                }
                DatabaseFile.open(unpacked.path()).close();
                DeviceTransfer.load(unpacked.matrix(), postgres);
                new StoredFiles(postgres)
                        .write(DataFolder.ADMIN_TOKEN, unpacked.adminToken().value());
                copyAwayPolicy(unpacked, data);
                try (Connection from = connectTo(unpacked)) {
                    new TableCopy(from, to).run();
                    to.commit();
                }
            } catch (IOException | SQLException e) {
                throw failure("The restore", e);
            }
        });
    }

    private static void copyAwayPolicy(DataFolder from, DataFolder to) throws IOException {
        Path policy = from.path().resolve(DataFolder.AWAY_POLICY);
        Path target = to.path().resolve(DataFolder.AWAY_POLICY);
        if (Files.exists(policy) && Files.notExists(target)) {
            Files.copy(policy, target);
        }
    }

    private static Connection connectTo(DataFolder folder) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:h2:file:" + folder.path().toAbsolutePath().resolve("ocbridge") + ";TRACE_LEVEL_FILE=0", "", "");
    }

    /** A database's message may quote a key. */
    private SetupException failure(String what, Exception cause) {
        return new SetupException(
                "%s failed (%s). It needs %s, and room in DATA_DIR for two copies of the data."
                        .formatted(
                                what,
                                cause instanceof SQLException sql ? "SQL state " + sql.getSQLState() : cause,
                                postgres),
                cause);
    }
}
