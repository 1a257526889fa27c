package ocbridge.common.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import ocbridge.common.workspace.EditRefusal.Reason;
import ocbridge.common.workspace.TextFile.Content;
import ocbridge.common.workspace.TextFile.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
    @TempDir
    Path home;

    private Path root;
    private Path outside;
    private Path script;
    private ProjectFolder folder;

    @BeforeEach
    void createProject() throws IOException {
        root = Files.createDirectory(home.resolve("project"));
        outside = Files.createDirectory(home.resolve("project-next"));
        script = Files.writeString(Files.createDirectory(root.resolve("src")).resolve("run.sh"), "old");
        Files.writeString(Files.createDirectory(root.resolve(".git")).resolve("config"), "secret");
        Files.createSymbolicLink(root.resolve("out"), outside);
        Files.createSymbolicLink(root.resolve("git"), root.resolve(".git"));
        Files.createSymbolicLink(root.resolve("leak"), Files.writeString(outside.resolve("secret"), "secret"));
        Path secret = Files.writeString(root.resolve(".env"), "secret");
        Files.createLink(root.resolve("twin"), secret);
        folder = new ProjectFolder(root, List.of(secret, root.resolve("data")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rwxr-x---", "rw-------", "rw-rw-rw-"})
    void savingKeepsTheBytesAndTheMode(String mode) throws IOException {
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString(mode));
        String text = "\uFEFFété\r\nb\nc\r";

        Outcome outcome = edit("src/run.sh", text);

        assertThat(outcome)
                .isEqualTo(new Outcome(true, folder.edit("src/run.sh").read()));
        assertThat(script).hasBinaryContent(text.getBytes(UTF_8));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(script)))
                .isEqualTo(mode);
        assertThat(root.resolve("src").toFile().list()).containsExactly("run.sh");
    }

    @Test
    void theOldFileIsNeverWrittenInto() throws IOException {
        try (InputStream old = Files.newInputStream(script)) {
            edit("src/run.sh", "new");
            assertThat(old).hasContent("old");
        }
    }

    @Test
    void aFileThatChangedOrWentIsNotOverwritten() throws IOException {
        TextFile file = folder.edit("src/run.sh");
        String version = file.read().version();
        Files.writeString(script, "its");
        assertThat(file.save("mine".getBytes(UTF_8), version)).isEqualTo(new Outcome(false, file.read()));
        assertThat(script).hasContent("its");

        Files.delete(script);
        assertThat(file.save("mine".getBytes(UTF_8), version)).isEqualTo(new Outcome(false, Content.ABSENT));
        assertThat(script).doesNotExist();
    }

    @Test
    void aSaveThatIsSentAgainIsNoConflict() {
        TextFile file = folder.edit("src/run.sh");
        String version = file.read().version();
        Outcome first = file.save("new".getBytes(UTF_8), version);
        assertThat(file.save("new".getBytes(UTF_8), version)).isEqualTo(first);
    }

    @Test
    void aNewFileGetsItsFoldersAndReplacesNothing() {
        assertThat(create("a/b/new.txt").isSaved()).isTrue();
        assertThat(root.resolve("a/b/new.txt")).isEmptyFile();
        assertThat(create("a/b/new.txt").isSaved()).isFalse();
        assertThat(create("src/run.sh").isSaved()).isFalse();
        assertThat(script).hasContent("old");
    }

    @Test
    void aLinkInsideStaysALink() throws IOException {
        Path link = Files.createSymbolicLink(root.resolve("link"), script);
        edit("link", "new");
        assertThat(link).isSymbolicLink();
        assertThat(script).hasContent("new");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../project-next/new",
                "none/../../project-next/new",
                "none/../out/new",
                "out/new",
                "out/a/b",
                "leak",
                ".env",
                "twin",
                "data/admin-token",
                ".git/config",
                ".GIT/config",
                "git/hooks/pre-commit",
                "src/.git"
            })
    void nothingOutsideOrSecretOrOfGitIsEdited(String path) {
        assertRefused(() -> create(path), Reason.FORBIDDEN);
        assertRefused(() -> create(root.resolve(path).toString()), Reason.FORBIDDEN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "src", "new/", "a\0b", "src/run.sh/a", "dangling"})
    void onlyAFileIsEdited(String path) throws IOException {
        Files.createSymbolicLink(root.resolve("dangling"), outside.resolve("new"));
        assertRefused(() -> create(path), Reason.NOT_A_FILE);
        assertThat(outside.resolve("new")).doesNotExist();
    }

    @Test
    void aLinkThatAppearsAfterTheCheckIsNotFollowed() throws IOException {
        Files.createSymbolicLink(root.resolve("later"), outside);
        TextFile checked = new TextFile(root, root.resolve("later/a/new"));
        assertRefused(() -> checked.save(new byte[0], ""), Reason.DISK);
        assertThat(outside.toFile().list()).containsExactly("secret");
    }

    @Test
    void otherEncodingsAndLargeFilesAreRefused() throws IOException {
        TextFile file = folder.edit("src/run.sh");
        for (byte[] data : List.of("été".getBytes(ISO_8859_1), "abc".getBytes(UTF_16LE))) {
            Files.write(script, data);
            assertRefused(file::read, Reason.NOT_TEXT);
        }
        Files.writeString(script, "a".repeat(1_000_000));
        String version = file.read().version();
        assertRefused(() -> file.save("é".repeat(500_001).getBytes(UTF_8), version), Reason.TOO_LARGE);
        Files.writeString(script, "a".repeat(1_000_001));
        assertRefused(file::read, Reason.TOO_LARGE);
    }

    private Outcome edit(String path, String text) {
        TextFile file = folder.edit(path);
        return file.save(text.getBytes(UTF_8), file.read().version());
    }

    private Outcome create(String path) {
        return folder.edit(path).save(new byte[0], Content.ABSENT.version());
    }

    private static void assertRefused(Runnable action, Reason reason) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        EditRefusal.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(reason));
    }
}
