package ocbridge.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LauncherTest {
    @ParameterizedTest
    @CsvSource({"mvn, building needs Maven", "npm, building the console needs npm"})
    void aCloneNamesTheBuildToolThatIsMissing(String missing, String message, @TempDir Path clone) throws Exception {
        Path launcher =
                Files.copy(Path.of("../ocbridge"), clone.resolve("ocbridge"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createFile(Files.createDirectory(clone.resolve("daemon")).resolve("pom.xml"));
        Path bin = Files.createDirectory(clone.resolve("bin"));
        for (String program : List.of("bash", "cat", "dirname", "readlink", "java", "mvn", "node", "npm")) {
            if (!program.equals(missing)) {
                link(bin, program);
            }
        }
        ProcessBuilder builder = new ProcessBuilder(launcher.toString(), "up").redirectErrorStream(true);
        builder.environment().put("PATH", bin.toString());

        Process run = builder.start();

        assertThat(new String(run.getInputStream().readAllBytes(), UTF_8)).startsWith("ocbridge: " + message);
        assertThat(run.waitFor()).isEqualTo(1);
    }

    private static void link(Path bin, String program) throws IOException {
        Path found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow();
        Files.createSymbolicLink(bin.resolve(program), found);
    }
}
