package ocbridge.e2e;

import static ocbridge.e2e.Installation.run;
import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Unchecked;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ArchiveIT {
    private static Path unpacked;
    private static Path link;

    @BeforeAll
    static void unpackReadOnly() throws IOException {
        unpacked = unpackInto(RIG.folder("opt with spaces"));
        run("chmod", "-R", "a-w", unpacked.toString());
        Path bin = RIG.folder("bin");
        link = Files.createSymbolicLink(bin.resolve("ocbridge"), bin.relativize(unpacked.resolve("ocbridge")));
    }

    @AfterAll
    static void allowDeletion() {
        run("chmod", "-R", "u+w", unpacked.toString());
    }

    @Test
    void runsTheMainJobWithNoBuildToolsOnJava17() throws IOException {
        assertRunsTheMainJob(17);
    }

    @Tag("slow") // CI has FreshCloneIT on this JDK.
    @Test
    void runsTheMainJobWithNoBuildToolsOnJava25() throws IOException {
        assertRunsTheMainJob(25);
    }

    private static void assertRunsTheMainJob(int java) throws IOException {
        List<Path> before = filesIn(unpacked);

        new Installation(link, java).assertRunsTheMainJob();

        assertThat(filesIn(unpacked)).as("root could write there").isEqualTo(before);
    }

    @Test
    void holdsWhatAServerNeedsAndNoTests() {
        assertThat(filesIn(unpacked))
                .map(file -> unpacked.relativize(file).toString())
                .contains(".env.example", "README.md", "docs/install.md", "lua/programs/opencc.lua")
                .contains("deploy/ocbridge.service", "deploy/Caddyfile", "deploy/nginx.conf")
                .noneMatch(file -> file.startsWith("lua/tests") || file.equals(".env"));
        assertThat(unpacked.resolve("deploy/shell-guard/bash")).isExecutable();
    }

    @Test
    void bashCompletesACommand() {
        String tab = """
                source "$0"
                COMP_LINE='ocbridge doc' COMP_WORDS=(ocbridge doc) COMP_CWORD=1
                _complete_ocbridge
                echo "${COMPREPLY[@]}"
                """;

        assertThat(run(
                        "bash",
                        "-c",
                        tab,
                        unpacked.resolve("deploy/completion.bash").toString()))
                .isEqualTo("doctor\n");
    }

    private static Path unpackInto(Path folder) {
        String name = run(Installed.inProject("ocbridge").toString(), "--version")
                .strip()
                .replace(' ', '-');
        run(
                "tar",
                "-xzf",
                Installed.inProject("daemon/target/" + name + ".tar.gz").toString(),
                "-C",
                folder.toString());
        return folder.resolve(name);
    }

    private static List<Path> filesIn(Path folder) {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.walk(folder)) {
                return files.sorted().toList();
            }
        });
    }
}
