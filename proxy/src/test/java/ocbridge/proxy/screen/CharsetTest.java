package ocbridge.proxy.screen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CharsetTest {
    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '¤', textBlock = """
            Voilà — c’est l’été 😀          § Voilà - c'est l'été
            « Œuf » à 5 €… “cœur”           § « OEuf » à 5 EUR... "coeur"
            e\u0301te\u0301 Dvořák 漢       § été Dvorák ?
            **gras** et `turtle.dig()`      § gras et turtle.dig()
            [doc](http://localhost/a) 2 * 3 § doc (http://localhost/a) 2 * 3
            http://localhost/a_b_c          § http://localhost/a_b_c
            - [x] pkg/__init__.py a*b*c     § - [x] pkg/__init__.py a*b*c
            - [ ] ![courbe](plot.png)       § - [ ] courbe (plot.png)
            [ERROR]: timeout                § [ERROR]: timeout
            List<String> ┌─┐                § List<String> +-+
            """)
    void aReplyBecomesWhatTheScreenCanShow(String reply, String shown) {
        assertThat(Charset.LATIN1.markdown(reply)).isEqualTo(shown);
        assertThat(Charset.UTF8.markdown(reply)).isEqualTo(reply);
    }

    @Test
    void blocksKeepTheirLines() {
        assertThat(Charset.LATIN1
                        .markdown(
                                "# Plan\n\n- un\n- deux\n\n```lua\nif a then\n\tb = x * y * z\nend\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |")
                        .lines())
                .containsSubsequence("Plan", "- un", "- deux", "if a then", "  b = x * y * z", "end", "a| b", "1| 2");
    }

    @Test
    void everyCharacterFoldsIntoLatin1() {
        StringBuilder all = new StringBuilder();
        IntStream.rangeClosed(0, 0x1FFFF).forEach(all::appendCodePoint);

        assertThat(Charset.LATIN1.text(all.toString()).replaceAll("[\\n -~\\u00A0-\\u00FF]", ""))
                .isEmpty();
    }
}
