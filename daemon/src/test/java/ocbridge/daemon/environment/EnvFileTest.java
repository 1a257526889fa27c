package ocbridge.daemon.environment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ocbridge.common.settings.SetupException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnvFileTest {
    @TempDir
    Path folder;

    static Stream<Arguments> readable() {
        return Stream.of(
                arguments("A=plain", "plain"),
                arguments("\uFEFFA=marked", "marked"),
                arguments("# note\r\n\r\nA=\"windows\"\r", "windows"),
                arguments("  # indented note\n\texport  A = spaced out \t", "spaced out"),
                arguments("A='single'", "single"),
                arguments("A = \" double \"  ", " double "),
                arguments("A=value # it's a \"note\"", "value"),
                arguments("A='p#ss' # it's a note", "p#ss"),
                arguments("A=\"p #ss\" # a \"note\"", "p #ss"),
                arguments("A=\"'kept'\"", "'kept'"),
                arguments("A='\"kept\"'", "\"kept\""),
                arguments("A=l'été", "l'été"),
                arguments("A=pa$$word${HOME}", "pa$$word${HOME}"),
                arguments("A=\"C:\\new\\$HOME\\\"", "C:\\new\\$HOME\\"),
                arguments("A=Basic dXNlcg==", "Basic dXNlcg=="),
                arguments("A='tight'#note", "tight"),
                arguments("A=5\" disk", "5\" disk"),
                arguments("export = a name\nA=1", "1"),
                arguments("A=", ""),
                arguments("A=''", ""),
                arguments("A=\"\"", ""),
                arguments("A= # to fill in", ""),
                arguments("A=same\nA='same'", "same"),
                arguments("A=\nA=filled in", "filled in"));
    }

    @ParameterizedTest
    @MethodSource("readable")
    void readsTheValueThatWasMeant(String text, String value) throws IOException {
        assertThat(load(text + "\nZ=last", UTF_8)).containsEntry("A", value).containsEntry("Z", "last");
    }

    static Stream<Arguments> ambiguous() {
        return Stream.of(
                arguments("A=hunter#2", "has a #"),
                arguments("A=#hunter", "has a #"),
                arguments("A = #hunter", "has a #"),
                arguments("A=\"hunter", "has an unmatched quote"),
                arguments("A='hunter", "has an unmatched quote"),
                arguments("A='hunter#2", "has an unmatched quote"),
                arguments("A='", "has an unmatched quote"),
                arguments("A=\"", "has an unmatched quote"),
                arguments("A='l'hunter'", "has an unmatched quote"),
                arguments("A=\"hunter\\\"2\"", "has an unmatched quote"),
                arguments("A=\"hunter\" 2", "has an unmatched quote"),
                arguments("A=hunter\"", "has an unmatched quote"),
                arguments("hunter", "is not NAME=value"),
                arguments("A: hunter", "is not NAME=value"),
                arguments("MY NAME=hunter", "is not NAME=value"),
                arguments("=hunter", "is not NAME=value"),
                arguments("FIRST=hunter", "sets the same name as line 1"));
    }

    @ParameterizedTest
    @MethodSource("ambiguous")
    void namesTheLineAndTheCauseButNotTheText(String line, String cause) {
        assertThatThrownBy(() -> load("FIRST=1\n" + line + "\nZ=\"last\"", UTF_8))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("line 2 " + cause)
                .hasMessageNotContaining("hunter")
                .hasNoCause();
    }

    @Test
    void reportsAllBadLinesAtOnce() {
        assertThatThrownBy(() -> load("oops\nA=1\nB='", UTF_8)).hasMessageContainingAll("line 1 ", "line 3 ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM"})
    void refusesUtf16(String charset) {
        assertThatThrownBy(() -> load("A=1\r\n", Charset.forName(charset)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("line 1, is not UTF-8");
    }

    @Test
    void refusesLatin1OnlyWhereItMatters() throws IOException {
        assertThat(load("# réglages\nA=1", ISO_8859_1)).containsEntry("A", "1");
        assertThatThrownBy(() -> load("# réglages\nA=été", ISO_8859_1)).hasMessageContaining("line 2, is not UTF-8");
    }

    @Test
    void theEnvironmentWins() throws IOException {
        Path file = Files.writeString(folder.resolve("settings"), "A=file\nB=file\n");

        assertThat(EnvFile.load(Map.of("ENV_FILE", file.toString(), "A", "environment")))
                .containsEntry("A", "environment")
                .containsEntry("B", "file");
    }

    @Test
    void theDefaultFileIsOptional() {
        assertThat(EnvFile.location(Map.of("ENV_FILE", " ")))
                .isEqualTo(Path.of(".env").toAbsolutePath())
                .doesNotExist();
        assertThat(EnvFile.load(Map.of("A", "1"))).isEqualTo(Map.of("A", "1"));
    }

    @Test
    void aChosenFileMustExistAndBeAFile() {
        assertThatThrownBy(() -> EnvFile.load(Map.of("ENV_FILE", folder + "/absent")))
                .hasMessageContainingAll("ENV_FILE", "absent", "does not exist");
        assertThatThrownBy(() -> EnvFile.load(Map.of("ENV_FILE", folder.toString())))
                .hasMessageContaining("must be a file");
    }

    @Test
    void aWrittenLineIsReadBackExactly() throws IOException {
        for (String value : List.of(
                "plain", "a#b", "a #b", "#a", "it's #1", "say \"hi\" #2", "'a'", "\"a\"", "a'b\"c", "$A\\n=é")) {
            assertThat(load(EnvFile.line("A", value), UTF_8)).containsEntry("A", value);
        }
    }

    @Test
    void aValueThatNoLineCanHoldIsRefusedUnseen() {
        for (String value : List.of("hunter'\" #", "hunter ", "hunter\nB=2")) {
            assertThatThrownBy(() -> EnvFile.line("A", value))
                    .hasMessageContaining("cannot be kept")
                    .hasMessageNotContaining("hunter");
        }
    }

    private Map<String, String> load(String text, Charset charset) throws IOException {
        Path file = Files.writeString(folder.resolve("settings"), text, charset);
        return EnvFile.load(Map.of("ENV_FILE", file.toString()));
    }
}
