package ocbridge.common.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectInboxTest {
    @TempDir
    Path project;

    @TempDir
    Path elsewhere;

    @ParameterizedTest
    @CsvSource({"../../a.txt,a.txt", "my report (2).pdf,my_report_2_.pdf", "C:\\logs\\a.log,C_logs_a.log", "..,file"})
    void aNameIsMadeSafe(String name, String safe) throws IOException {
        assertThat(save("key", name)).matches("\\.ocbridge/inbox/\\p{XDigit}{10}-\\Q" + safe + "\\E");
    }

    @Test
    void aKeyAlwaysGivesTheSamePathAndALongNameKeepsItsExtension() throws IOException {
        String name = "é".repeat(200) + ".pdf";

        assertThat(save("one", name))
                .endsWith(".pdf")
                .isEqualTo(save("one", name))
                .isNotEqualTo(save("two", name));
        assertThat(project.resolve(".ocbridge/inbox/.gitignore")).hasContent("*");
    }

    @Test
    void aFileThatIsNotWholeLeavesNothing() throws IOException {
        ProjectInbox inbox = new ProjectInbox(project);

        assertThat(inbox.save("key", "a", file -> false)).isEmpty();
        assertThatThrownBy(() -> inbox.save("key", "a", file -> {
                    file.write(1);
                    throw new IllegalStateException("the hash does not match");
                }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(project.resolve(".ocbridge/inbox").toFile().list()).containsExactly(".gitignore");
    }

    @ParameterizedTest
    @ValueSource(strings = {".ocbridge", ".ocbridge/inbox"})
    void aLinkedFolderIsNeitherWrittenNorPruned(String link) throws IOException {
        Files.createDirectories(project.resolve(link).getParent());
        Files.createSymbolicLink(project.resolve(link), elsewhere);
        Files.createDirectories(
                project.resolve(".ocbridge/inbox").toFile().getCanonicalFile().toPath());
        Path other = Files.writeString(project.resolve(".ocbridge/inbox/0123456789-other"), "other");

        assertThatThrownBy(() -> save("key", "a")).isInstanceOf(IOException.class);
        new ProjectInbox(project).prune(Instant.now().plus(Duration.ofDays(30)));

        assertThat(other.getParent().toFile().list()).containsExactly("0123456789-other");
    }

    @Test
    void aLinkInAFilesPlaceIsReplaced() throws IOException {
        Path saved = project.resolve(save("key", "a"));
        Path other = Files.writeString(elsewhere.resolve("other"), "other");
        for (Path link : new Path[] {saved, saved.resolveSibling(".gitignore")}) {
            Files.delete(link);
            Files.createSymbolicLink(link, other);
        }

        save("key", "a");

        assertThat(other).hasContent("other");
        assertThat(saved).hasContent("data");
        assertThat(saved.resolveSibling(".gitignore")).hasContent("*");
    }

    @Test
    void onlyOldSavedFilesArePruned() throws IOException {
        Path old = project.resolve(save("old", "a"));
        Path recent = project.resolve(save("recent", "a"));
        Path notes = Files.writeString(old.resolveSibling("notes.md"), "the agent's own");
        Instant later = Instant.now().plus(Duration.ofDays(8));
        Files.setLastModifiedTime(recent, FileTime.from(later.minus(Duration.ofDays(6))));

        new ProjectInbox(project).prune(later);

        assertThat(old).doesNotExist();
        assertThat(new Path[] {recent, notes, old.resolveSibling(".gitignore")}).allMatch(Files::exists);
    }

    private String save(String key, String name) throws IOException {
        return new ProjectInbox(project)
                .save(key, name, file -> {
                    file.write("data".getBytes(UTF_8));
                    return true;
                })
                .orElseThrow();
    }
}
