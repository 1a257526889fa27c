package ocbridge.matrix.files;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileLinksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ![plot](plot.png)                          | plot.png
            ![](./out/plot.png "a title")              | ./out/plot.png
            ![plot](plot.png?raw=true#dark)            | plot.png
            See [the report](/work/out/report.pdf).    | /work/out/report.pdf
            [x](file:///work/a.pdf)                    | /work/a.pdf
            [x](file://localhost/work/a.pdf)           | /work/a.pdf
            <file:///work/a.pdf>                       | /work/a.pdf
            [x](sandbox:/work/a.pdf)                   | /work/a.pdf
            [x](%C3%A9t%C3%A9%20c++.txt)               | été c++.txt
            [x](<my notes.txt>)                        | my notes.txt
            [x](100%.txt)                              | 100%.txt
            [`Makefile`](Makefile)                     | Makefile
            [x](pkg/__init__.py)                       | pkg/__init__.py
            - > **[x](a.txt)**                         | a.txt
            [![badge](a.png)](https://example.org)     | a.png
            """)
    void findsThePath(String markdown, String path) {
        assertThat(FileLinks.in(markdown)).containsExactly(path);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[x](a.py:12)",
                "[x](src/a.py:12:3)",
                "[x](file:///src/a.py:12-20)",
                "[x](a.py#L12)",
                "[a.py:12](src/a.py)",
                "[x](#usage)",
                "[x](src/)",
                "[x](https://example.org/a.pdf)",
                "[x](//example.org/a.pdf)",
                "![x](data:image/png;base64,AAAA)",
                "`![x](a.png)`",
                "```\n![x](a.png)\n```",
                "handlers[name](event.data)",
                "a.png"
            })
    void linesAddressesAndCodeAreNotFiles(String markdown) {
        assertThat(FileLinks.in(markdown)).isEmpty();
    }

    @Test
    void aLinkIsFoundAtTheEndOfALongAndDeeplyNestedAnswer() {
        assertThat(FileLinks.in("> ".repeat(50_000) + "deep\n\n[x](a.txt)")).containsExactly("a.txt");
    }
}
