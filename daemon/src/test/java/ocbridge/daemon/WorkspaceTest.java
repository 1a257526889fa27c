package ocbridge.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ocbridge.common.settings.SetupException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
    @TempDir
    Path folder;

    private Path clone;
    private List<Path> secrets;

    @BeforeEach
    void makeAClone() throws IOException {
        clone = Files.createDirectories(folder.resolve("clone/.git")).getParent();
        secrets = List.of(Files.createFile(clone.resolve(".env")), clone.resolve("data"));
    }

    @Test
    void aRepositoryOfItsOwnMayLieBesideTheSecrets() throws IOException {
        Path workspace =
                Files.createDirectories(clone.resolve("workspace/.git")).getParent();
        Path work = Files.writeString(workspace.resolve("notes.txt"), "kept");
        Workspace.prepare("OPENCODE_WORKSPACE", workspace, secrets);
        assertThat(work).hasContent("kept");
    }

    @Test
    void aMissingFolderIsMade() {
        Workspace.prepare("OPENCODE_WORKSPACE", folder.resolve("new/workspace"), secrets);
        assertThat(folder.resolve("new/workspace")).isDirectory();
    }

    @Test
    void aFolderThatHoldsASecretIsRefusedEvenThroughALink() throws IOException {
        assertRefused(folder, ".env");
        assertRefused(Files.createSymbolicLink(folder.resolve("link"), clone), ".env");
    }

    @Test
    void aFolderInTheSameRepositoryAsASecretIsRefused() throws IOException {
        assertRefused(Files.createDirectory(clone.resolve("src")), ".env");
    }

    @Test
    void aFileIsRefused() throws IOException {
        assertRefused(Files.createFile(folder.resolve("notes.txt")), "notes.txt");
    }

    private void assertRefused(Path workspace, String cause) {
        assertThatThrownBy(() -> Workspace.prepare("OPENCODE_WORKSPACE", workspace, secrets))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("OPENCODE_WORKSPACE", cause);
    }
}
