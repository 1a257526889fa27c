package ocbridge.common.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import ocbridge.common.settings.SetupException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A database that has gone back in time is refused, and no other. A copy of the open files stands for a kill. */
class RollbackTest {
    private static final String WENT_BACK = "gone back in time";
    private static final int BLOCK = 4096;

    @TempDir
    Path folder;

    @TempDir
    Path copies;

    private Database database;

    @BeforeEach
    void open() {
        database = DatabaseFile.open(folder);
        database.update("CREATE TABLE note (id INTEGER PRIMARY KEY, text VARCHAR)");
        add(1);
    }

    @AfterEach
    void close() {
        database.close();
    }

    /** Past 100 commits, the file's space is reused and its newest commit may lie anywhere. */
    @ParameterizedTest
    @ValueSource(ints = {10, 330})
    void whereverTheFileIsCutItIsRefusedOrHasLostNothing(int notes) throws IOException {
        for (int id = 2; id <= notes; id++) {
            add(id);
        }
        byte[] whole = file();
        int size = whole.length;
        int refused = 0;
        for (int length :
                new int[] {1, BLOCK, 2 * BLOCK, size / 4, size / 2, size - 9 * BLOCK, size - BLOCK, size - 1}) {
            Optional<Database> opened = DatabaseFile.openIfIntact(folderOf(Arrays.copyOf(whole, length), commits()));
            if (opened.isEmpty()) {
                refused++;
                continue;
            }
            try (Database intact = opened.get()) {
                assertThat(intact.list(row -> row.text("text"), "SELECT text FROM note"))
                        .as("cut from %d to %d bytes", size, length)
                        .hasSize(notes);
            }
        }
        assertThat(refused).isGreaterThanOrEqualTo(4);
    }

    @Test
    void theLossOfOneCommitIsRefusedAtEveryTry() throws IOException {
        byte[] older = file();
        add(2);
        Path left = folderOf(older, commits());

        assertRefused(left, WENT_BACK);
        assertRefused(left, WENT_BACK);
    }

    @Test
    void anEmptiedOrDeletedFileIsRefusedAndNotMadeAgain() throws IOException {
        Path left = folderOf(new byte[0], commits());
        assertRefused(left, "deleted or emptied");

        Files.delete(left.resolve(DatabaseFile.NAME));

        assertRefused(left, "deleted or emptied");
        assertThat(left.resolve(DatabaseFile.NAME)).doesNotExist();
    }

    @Test
    void aPowerCutMayLoseOnlyWhatWasNotSynced() throws IOException {
        byte[] beforeSync = file();
        add(2);
        database.flush();
        byte[] synced = file();
        add(3);
        String commits = fromAnotherBoot(commits());

        assertRefused(folderOf(beforeSync, commits), WENT_BACK);
        Path left = folderOf(synced, commits);
        assertThat(notesIn(left)).isEqualTo(2);
        assertThat(notesIn(left)).as("at the next start too").isEqualTo(2);
    }

    @Test
    void aStoppedFolderOpensOnAnotherMachineButNotWithAnOlderFile() throws IOException {
        byte[] older = file();
        add(2);
        database.close();
        String commits = fromAnotherBoot(commits());

        assertThat(notesIn(folderOf(file(), commits))).isEqualTo(2);
        assertRefused(folderOf(older, commits), WENT_BACK);
    }

    @Test
    void aKillBeforeOrAfterTheCountIsWrittenIsNotRefused() throws IOException {
        String before = commits();
        add(2);

        assertThat(notesIn(folderOf(file(), before))).isEqualTo(2);
        assertThat(notesIn(folderOf(file(), commits()))).isEqualTo(2);
    }

    @Test
    void aTransactionThatIsRolledBackOrOnlyReadsIsNotCounted() throws IOException {
        byte[] before = file();
        assertThatThrownBy(() -> database.atomically(() -> {
                    add(2);
                    database.flush();
                    throw new IllegalStateException("undone");
                }))
                .hasMessage("undone");
        assertThat(database.count("FROM note")).isOne();

        assertThat(notesIn(folderOf(before, commits()))).isOne();
    }

    /** As a power cut or a full disk leaves a new file. */
    @ParameterizedTest
    @ValueSource(ints = {0, BLOCK})
    void aCountThatWasNeverWrittenIsStartedAgain(int zeros) throws IOException {
        Path left = folderOf(file(), "\0".repeat(zeros));
        assertThat(notesIn(left)).isOne();

        Files.delete(left.resolve(DatabaseFile.NAME));

        assertRefused(left, "deleted or emptied");
    }

    @Test
    void aCountThatCannotBeWrittenFailsNoCommit() throws IOException {
        Path count = CommitFile.in(folder).path();
        Files.delete(count);
        Files.createDirectory(count);

        add(2);
        database.flush();

        assertThat(database.count("FROM note")).isEqualTo(2);
        assertThat(database.isWritable()).isTrue();
    }

    private void add(int id) {
        database.update("INSERT INTO note VALUES (?, ?)", id, "x".repeat(500));
    }

    private byte[] file() throws IOException {
        return Files.readAllBytes(folder.resolve(DatabaseFile.NAME));
    }

    private String commits() throws IOException {
        return Files.readString(CommitFile.in(folder).path());
    }

    private static String fromAnotherBoot(String commits) {
        return commits.replaceFirst("boot .*", "boot " + UUID.randomUUID());
    }

    private Path folderOf(byte[] file, String commits) throws IOException {
        Path copy = Files.createTempDirectory(copies, "data");
        Files.write(copy.resolve(DatabaseFile.NAME), file);
        Files.writeString(CommitFile.in(copy).path(), commits);
        return copy;
    }

    private static int notesIn(Path data) {
        try (Database opened = DatabaseFile.open(data)) {
            return opened.count("FROM note");
        }
    }

    private static void assertRefused(Path data, String cause) {
        assertThatThrownBy(() -> DatabaseFile.open(data))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(cause, "ocbridge restore", "ocbridge salvage");
    }
}
