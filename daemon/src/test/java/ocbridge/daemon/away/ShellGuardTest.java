package ocbridge.daemon.away;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellGuardTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "> made",
                "2>made",
                "cd . > made",
                "cd . && cd . > made",
                "A=1 > made",
                "A=1; >made",
                "export A=1 > made",
                "[[ a && b ]] > made",
                "(( a && b )) > made",
                "( cd . ) > made",
                "{ cd .; } > made",
                "! cd . > made",
                "# ls\n> made",
                "cd 'a && ls ' > made",
                "cd \"a; ls \" 2> made",
                "cd a\\; ls 2> made",
                "f () { cd .; }; > made",
                "for a in b; do cd .; done > made",
                "a='x[$(touch made)]'; ((a))",
                "[ a ] > made",
                "A=$((a)) > made",
                "A=$(cd .) > made",
                "A=$(<x) > made",
                "cd . >/dev/null/../made",
                "if cd .; then cd .; fi > made"
            })
    void aLineThatOpenCodeWouldNotCheckIsRefused(String line) throws Exception {
        assertThat(run(line)).isEqualTo(126);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "touch made",
                "echo a > made",
                "cd . && echo a > made",
                "cd \"$PWD\"; touch made",
                "A=1 touch made",
                "A='b c'\ntouch made",
                "# A note\ntouch made",
                "(cd . && touch made)",
                "for a in made; do touch $a; done",
                "[ -d . ] && touch made",
                "if true; then touch made; fi",
                "true && > made",
                "/usr/bin/env touch made",
                "export A=1 && touch made",
                "pwd; touch made",
                "A=\"-O2 -g\" B=$PWD/bin:$PATH touch made",
                "cd \"$(pwd)\" && touch made",
                "A=$(pwd); touch made",
                "cd . 2>/dev/null && touch made",
                "export A=\"${PWD}/bin\" && touch made",
                "[[ -d . ]] && touch made",
                "for i in $(seq 2); do touch made; done"
            })
    void anyOtherRuns(String line) throws Exception {
        assertThat(run(line)).isZero();
        assertThat(folder.resolve("made")).exists();
    }

    private int run(String line) throws Exception {
        String guard = Path.of("../deploy/shell-guard/bash").toAbsolutePath().toString();
        return new ProcessBuilder(guard, "-c", line)
                .directory(folder.toFile())
                .start()
                .waitFor();
    }
}
