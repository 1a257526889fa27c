package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;

/** A copy of ocbridge outside this repository, and the Java that it runs on. */
record Installation(Path launcher, int java) {
    Path javaHome() {
        return Installed.tool("jdk-" + java);
    }

    /** Starts it with its own OpenCode and no build tools, and asks from a turtle and from an encrypted room. */
    void assertRunsTheMainJob() throws IOException {
        OpenCodeHome home = OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL);
        Account bot = Shared.synapse().register("bot");
        Daemon daemon = Shared.withMatrix(Daemon.managing(RIG, home), bot)
                .launchedBy(launcher)
                .set("PATH", withoutBuildTools(home.environment().get("PATH")))
                .set("JAVA_HOME", "")
                .set("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -showversion")
                .set("OCBRIDGE_CLASS_DATA", "off");
        try (daemon) {
            daemon.up();

            assertThat(TurtleClient.of(daemon).ask("underground").field("reply"))
                    .isEqualTo("echo: underground");
            assertThat(RoomKind.ENCRYPTED.openWith(bot).ask("in cipher")).isEqualTo("echo: in cipher");
            assertThat(daemon.log()).contains("version \"" + java).doesNotContain("WARNING:", "Building");
        }
    }

    /** One folder of links to the same programs, but with this Java as the only part of a JDK. */
    private Path withoutBuildTools(String path) throws IOException {
        Path bin = RIG.folder("bin");
        Files.createSymbolicLink(bin.resolve("java"), javaHome().resolve("bin/java"));
        for (String folder : path.split(File.pathSeparator)) {
            for (File program : Objects.requireNonNullElse(new File(folder).listFiles(), new File[0])) {
                String name = program.getName();
                boolean builds =
                        name.startsWith("mvn") || Files.exists(javaHome().resolve("bin/" + name));
                if (!builds && !Files.exists(bin.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                    Files.createSymbolicLink(bin.resolve(name), program.toPath());
                }
            }
        }
        return bin;
    }

    /** Runs a program that must succeed, and gives its output. */
    static String run(String... words) {
        Rig.Finished finished = RIG.run(RIG.command(RIG.folder("command"), Map.of(), List.of(words)), "");
        assertThat(finished.status()).as(finished.errors()).isZero();
        return finished.output();
    }
}
