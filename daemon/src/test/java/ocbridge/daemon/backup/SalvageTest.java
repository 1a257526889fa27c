package ocbridge.daemon.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.token.TurtleTokens;
import ocbridge.daemon.data.DataFolder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two ways on from a database that is refused. */
class SalvageTest {
    @TempDir
    Path folder;

    private DataFolder data;
    private BackupFile backup;
    private byte[] older;

    @BeforeEach
    void use() throws IOException {
        data = new DataFolder(Files.createDirectory(folder.resolve("data")));
        backup = new BackupFile(folder.resolve("backup.zip"));
        try (Database database = DatabaseFile.open(data.path())) {
            addToken(database, "early");
            database.update("""
                    INSERT INTO conversation (id, kind, address, owner, label, created_at, last_used_at)
                    VALUES (1, 'ROOM', '!room:hs', '', '', CURRENT_TIMESTAMP, CURRENT_TIMESTAMP)""");
            database.update("""
                    INSERT INTO turn (conversation_id, source, state, prompt, message_id, created_at)
                    VALUES (1, '$event', 'QUEUED', 'drop the table', 'msg_1', CURRENT_TIMESTAMP)""");
            backup.create(new Backup(data, database)::writeTo);
            older = Files.readAllBytes(data.database());
            addToken(database, "late");
        }
    }

    @Test
    void anOlderStateIsKeptWithNothingLeftToRun() throws IOException {
        Files.write(data.database(), older);

        assertThat(new Salvage(data).run()).isEqualTo(Salvage.Result.OLDER_STATE);

        assertThat(tokens()).containsExactly("early");
        try (Database database = DatabaseFile.open(data.path())) {
            assertThat(database.list(row -> row.text("failure"), "SELECT failure FROM turn"))
                    .containsExactly("CUT_OFF");
        }
    }

    @Test
    void aFileThatDoesNotOpenIsSetAside() throws IOException {
        String junk = "junk".repeat(5000);
        Files.writeString(data.database(), junk);

        assertThat(new Salvage(data).run()).isEqualTo(Salvage.Result.EMPTY);

        assertThat(tokens()).isEmpty();
        assertThat(new Salvage(data).original()).hasContent(junk);
    }

    @Test
    void aDeletedFileStartsEmpty() throws IOException {
        Files.delete(data.database());

        assertThat(new Salvage(data).run()).isEqualTo(Salvage.Result.EMPTY);

        assertThat(tokens()).isEmpty();
    }

    @Test
    void aSoundDatabaseIsLeftAlone() {
        assertThatThrownBy(new Salvage(data)::run).hasMessageContaining("nothing to salvage");

        try (Database database = DatabaseFile.open(data.path())) {
            assertThat(database.count("FROM turn WHERE state = 'QUEUED'")).isOne();
        }
    }

    @Test
    void aBackupIsRestoredWhereALaterDatabaseWasDeleted() throws IOException {
        Files.delete(data.database());

        backup.restoreInto(data, null);

        assertThat(tokens()).containsExactly("early");
    }

    private static void addToken(Database database, String name) {
        new TurtleTokens(database).add(new TurtleTokens.Wanted(name, 0, 0, null), Instant.now());
    }

    private List<String> tokens() {
        try (Database database = DatabaseFile.open(data.path())) {
            return database.list(row -> row.text("name"), "SELECT name FROM turtle_token");
        }
    }
}
