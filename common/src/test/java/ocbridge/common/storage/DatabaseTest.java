package ocbridge.common.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ocbridge.common.failure.BridgeException;
import org.jdbi.v3.core.JdbiException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
    @TempDir
    Path folder;

    private Database database;
    private final List<String> happened = new ArrayList<>();

    @BeforeEach
    void open() {
        database = DatabaseFile.open(folder);
        database.update("CREATE TABLE note (text VARCHAR PRIMARY KEY)");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void textIsStoredAsItIsAndOutlivesARestart() {
        add("l'été ? :name 😀; --");
        database.close();
        database = DatabaseFile.open(folder);
        assertThat(notes()).containsExactly("l'été ? :name 😀; --");
    }

    @Test
    void aRollbackUndoesNestedTransactionsAndDropsTheirActions() {
        assertThatThrownBy(() -> database.atomically(() -> {
                    database.atomically(() -> {
                        add("inner");
                        database.afterCommit(() -> happened.add("inner"));
                    });
                    throw new IllegalStateException("outer");
                }))
                .hasMessage("outer");
        add("later");
        assertThat(notes()).containsExactly("later");
        assertThat(happened).isEmpty();
    }

    @Test
    void aRefusedStatementRollsBackAndIsNotTakenForAFullDisk() {
        assertThatThrownBy(() -> database.atomically(() -> {
                    add("twice");
                    add("twice");
                }))
                .isInstanceOf(JdbiException.class);
        assertThat(notes()).isEmpty();
        assertThat(database.isWritable()).isTrue();
    }

    @Test
    void actionsWaitForTheOutermostCommitAndRunOnceInOrder() {
        database.atomically(() -> {
            database.atomically(() -> database.afterCommit(() -> happened.add("first")));
            database.afterCommit(() -> {
                add("from an action");
                happened.add("second");
            });
            happened.add("body");
        });
        assertThat(notes()).containsExactly("from an action");
        assertThat(happened).containsExactly("body", "first", "second");
    }

    @Test
    void aClosedDatabaseIsNotOpenedAgain() {
        database.close();
        assertThatThrownBy(this::notes).isInstanceOf(BridgeException.class).hasMessageContaining("STORAGE");
    }

    private void add(String text) {
        database.update("INSERT INTO note VALUES (?)", text);
    }

    private List<String> notes() {
        return database.list(row -> row.text("text"), "SELECT text FROM note");
    }
}
