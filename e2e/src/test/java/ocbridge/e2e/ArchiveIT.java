package ocbridge.e2e;

import static ocbridge.e2e.Installation.run;
import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void runsTheMainJobWithNoBuildTools(int java) throws IOException {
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

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void classDataIsMadeInTheCacheThenUsedAndHarmlessWhenDamaged(int java) throws IOException {
        // Java 17 archives no class of a jar whose path has a space.
        Path launcher = unpackInto(RIG.folder("opt")).resolve("ocbridge");
        Path cache = RIG.folder("cache");
        Daemon daemon = Shared.newDaemon()
                .launchedBy(launcher)
                .set("JAVA_HOME", new Installation(launcher, java).javaHome())
                .set("XDG_CACHE_HOME", cache);
        try (daemon) {
            daemon.serve();
        }
        Path archive = Wait.until(
                        "the archive",
                        () -> run("find", cache.toString(), "-name", "*.jsa")
                                .lines()
                                .map(Path::of)
                                .toList(),
                        found -> !found.isEmpty())
                .get(0);

        daemon.set("JAVA_OPTS", "-Xlog:class+load");
        String shared = "ocbridge.daemon.cli.Main source: shared objects file";
        assertThat(daemon.run("--version").output()).contains(shared);
        assertThat(daemon.set("OCBRIDGE_CLASS_DATA", "off").run("--version").output())
                .doesNotContain(shared);

        Rig.Finished without = daemon.unset("JAVA_OPTS").run("--version");
        assertThat(daemon.unset("OCBRIDGE_CLASS_DATA").run("--version")).isEqualTo(without);
        byte[] whole = Files.readAllBytes(archive);
        byte[] overwritten = whole.clone();
        Arrays.fill(overwritten, whole.length / 8, whole.length / 2, (byte) 1);
        for (byte[] damaged : List.of(overwritten, Arrays.copyOf(whole, whole.length / 2), new byte[] {1})) {
            Files.delete(archive);
            Files.write(archive, damaged);
            assertThat(daemon.run("--version")).isEqualTo(without);
        }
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
