package ocbridge.console.thread;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutputTest {
    @Test
    void aColourLastsUntilItIsReset() {
        assertThat(spans(Output.of("\033[1;31ma\nb\033[22mc\033[md")))
                .containsExactly(
                        new Output.Span("a", "color:var(--ansi-1);font-weight:700;"),
                        new Output.Span("\n", ""),
                        new Output.Span("b", "color:var(--ansi-1);font-weight:700;"),
                        new Output.Span("c", "color:var(--ansi-1);"),
                        new Output.Span("d", ""));
    }

    @Test
    void paletteAndDirectColoursAreRead() {
        assertThat(spans(Output.of("\033[38;5;208ma\033[38;2;1;2;3mb\033[38:2::4:5:6mc\033[92md\033[39me")))
                .extracting(Output.Span::style)
                .containsExactly(
                        "color:rgb(255 135 0);", "color:rgb(1 2 3);", "color:rgb(4 5 6);", "color:var(--ansi-2);", "");
    }

    @Test
    void otherSequencesAreHiddenAndAProgressBarShowsItsLastState() {
        assertThat(text(Output.of(
                        "\033[?25l1%\r\033[K50%\r100%\r\n\033]8;;http://h\033\\a\033]8;;\007\tb\033(B\033[3")))
                .isEqualTo("100%\na\tb");
    }

    @Test
    void aCardShowsTheEndOfACommandAndTheBeginningOfAnythingElse() {
        Output output = Output.of(lines(1900) + "error");

        assertThat(text(output.end())).startsWith("line 1801\n").endsWith("line 1900\nerror");
        assertThat(text(output.beginning())).isEqualTo(lines(100));
        assertThat(output.end().isPartial()).isTrue();
        assertThat(Output.of(lines(3)).end().isPartial()).isFalse();
    }

    @Test
    void longLinesMakeACardShowFewer() {
        Output output = Output.of(("x".repeat(4999) + "\n").repeat(10) + "error");

        assertThat(text(output.end())).hasSize(10_005).endsWith("error");
    }

    @Test
    void growingOutputKeepsItsBlocks() {
        assertThat(Output.of(lines(260)).end().blocks())
                .contains(Output.of(lines(240)).end().blocks().get(1));
    }

    private static String lines(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> "line " + n + "\n").collect(joining());
    }

    private static List<Output.Span> spans(Output output) {
        return output.blocks().stream().flatMap(block -> block.spans().stream()).toList();
    }

    private static String text(Output output) {
        return spans(output).stream().map(Output.Span::text).collect(joining());
    }
}
