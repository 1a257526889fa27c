package ocbridge.common.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectFolderTest {
    @TempDir
    Path home;

    private Path root;
    private ProjectFolder folder;

    @BeforeEach
    void furnish() throws IOException {
        root = Files.createDirectory(home.resolve("project"));
        Files.writeString(Files.createDirectory(home.resolve("project-next")).resolve("secret.txt"), "secret");
        Files.writeString(Files.createDirectory(root.resolve(".git")).resolve("config"), "secret");
        Files.writeString(Files.createDirectory(root.resolve("src")).resolve("Summer.txt"), "open");
        Files.createSymbolicLink(root.resolve("out"), home.resolve("project-next"));
        Files.createSymbolicLink(root.resolve("leak.txt"), home.resolve("project-next/secret.txt"));
        Files.createSymbolicLink(root.resolve("loop"), root);
        folder = new ProjectFolder(root, List.of(Files.writeString(root.resolve(".env"), "secret")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../project-next/secret.txt",
                "src/../../project-next/secret.txt",
                "out/secret.txt",
                "leak.txt",
                ".env",
                "loop/.env",
                ".git/config",
                "a\0b",
                "src"
            })
    void nothingOutsideOrSecretIsRead(String path) {
        assertThatThrownBy(() -> folder.read(path)).hasMessage("The project has no such file.");
    }

    @Test
    void norByAnAbsolutePath() {
        assertThat(folder.isFile(home.resolve("project-next/secret.txt").toString()))
                .isFalse();
        assertThatThrownBy(() -> folder.list("..")).isInstanceOf(FileRefusal.class);
    }

    @Test
    void listsAndSearchesLeaveThoseOutAndFollowNoLoop() {
        assertThat(folder.list("")).extracting(ProjectFolder.Item::name).containsExactly("loop", "src");
        assertThat(folder.search(".TXT", 10)).containsExactly("src/Summer.txt");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../project-next/secret.txt",
                "../project-next/absent.txt",
                "out/secret.txt",
                "out/absent.txt",
                "leak.txt",
                "loop/.env",
                "hard.txt",
                "data/token",
                "src/.env.local",
                ".git/config",
                "src/.git/config",
                "nested/config"
            })
    void nothingOutsideOrSecretIsExported(String path) throws IOException {
        Files.writeString(Files.createDirectory(root.resolve("src/.git")).resolve("config"), "secret");
        Files.writeString(Files.createDirectory(root.resolve("data")).resolve("token"), "secret");
        Files.writeString(root.resolve("src/.env.local"), "secret");
        Files.createSymbolicLink(root.resolve("nested"), root.resolve("src/.git"));
        Files.createLink(root.resolve("hard.txt"), root.resolve(".env"));
        folder = new ProjectFolder(root, List.of(root.resolve(".env"), root.resolve("data")));

        assertThat(refusalOf(path, 100)).isEqualTo(FileRefusal.Reason.FORBIDDEN);
    }

    @Test
    void anExportSaysWhyItFails() {
        assertThat(refusalOf("src/absent.txt", 100)).isEqualTo(FileRefusal.Reason.MISSING);
        assertThat(refusalOf("a\0b", 100)).isEqualTo(FileRefusal.Reason.MISSING);
        assertThat(refusalOf("src", 100)).isEqualTo(FileRefusal.Reason.NOT_A_FILE);
        assertThat(refusalOf("src/Summer.txt", 3)).isEqualTo(FileRefusal.Reason.TOO_LARGE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"loop/src/Summer.txt", ".env.example"})
    void anExportCanBeReadTwice(String path) throws IOException {
        Files.writeString(root.resolve(".env.example"), "open");

        try (OpenFile file = folder.export(path, 4)) {
            assertThat(file.read()).hasContent("open");
            assertThat(file.read()).hasContent("open");
        }
    }

    private FileRefusal.Reason refusalOf(String path, int maxBytes) {
        return catchThrowableOfType(FileRefusal.class, () -> folder.export(path, maxBytes))
                .reason();
    }

    @Test
    void aLargeFileIsRefused() throws IOException {
        Files.write(root.resolve("large"), new byte[ProjectFolder.MAX_BYTES + 1]);

        assertThatThrownBy(() -> folder.read("large")).hasMessage("large is over 5 MB.");
    }
}
