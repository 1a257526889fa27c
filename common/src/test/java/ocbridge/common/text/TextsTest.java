package ocbridge.common.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextsTest {
    @Test
    void neverCutsInsideACharacter() {
        assertThat(Texts.length("é😀")).isEqualTo(2);
        assertThat(Texts.head("😀😀😀", 2)).isEqualTo("😀😀");
        assertThat(Texts.tail("a😀😀", 1)).isEqualTo("😀");
        assertThat(Texts.oneLine("😀😀😀", 2)).isEqualTo("😀…");
        assertThat(Texts.oneLine("😀😀", 2)).isEqualTo("😀😀");
    }

    @Test
    void oneLineHoldsNoBreakAndNoEscape() {
        assertThat(Texts.oneLine(" a\r\nb\u2028c\033[2J\n", 80)).isEqualTo("a b c [2J");
    }

    @ParameterizedTest
    @CsvSource({"-3,0 s", "59,59 s", "60,1 min", "125,2 min 5 s", "610,10 min 10 s", "3600,1 h", "5400,1 h 30 min"})
    void writesDurationsInTwoUnitsAtMost(long seconds, String expected) {
        assertThat(Texts.duration(Duration.ofSeconds(seconds))).isEqualTo(expected);
    }
}
