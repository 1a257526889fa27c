package ocbridge.console.thread;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.common.phrase.Language;
import ocbridge.console.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerHtmlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            src/app.py                     | src/app.py   | 0
            ./src/../app.py#L3             | app.py       | 3
            src/                           | src          | 0
            app.py:3                       | app.py       | 3
            app.py:3:14                    | app.py       | 3
            /home/p/src/app.py#L3-L5       | src/app.py   | 3
            file:///home/p/app.py          | app.py       | 0
            l%C3%A9t%C3%A9/a%20b+c.md#top  | lété/a b+c.md | 0
            <my 100% plan.md>              | my 100% plan.md | 0
            README.md#2nd-step             | README.md    | 0
            """)
    void aFilesLinkNamesItsPathAndLine(String target, String path, int line) {
        assertThat(html("[a file](" + target + ")"))
                .contains("data-file=\"%s\" data-line=\"%d\"".formatted(path, line))
                .contains(">a file</a>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/home/p2/a.py", "../a.py", "%2E%2E/a.py", "//host/a.py", "#top", "javascript:a.b"})
    void whatCannotBeOpenedStaysText(String target) {
        assertThat(html("[it](" + target + ")")).isEqualTo("<p>it (<code>" + target + "</code>)</p>\n");
    }

    @Test
    void aWebLinkOpensANewTabAndAPictureIsNotFetched() {
        String link = "<a href=\"https://h/a\" rel=\"noopener noreferrer\" target=\"_blank\">";

        assertThat(html("[it](https://h/a)")).contains(link + "it</a>");
        assertThat(html("![it](https://h/a)")).contains("it " + link + "https://h/a</a>");
        assertThat(html("![it](plot.png)")).contains("data-file=\"plot.png\"").doesNotContain("<img");
    }

    @Test
    void theModelsTextStaysText() {
        assertThat(html("[<b>](a%22%3E%3Cb%3E.py) [x](<https://h/\"x>)")).doesNotContain("<b>", "\"x");
        assertThat(html("handlers[name](event.data)")).isEqualTo("<p>handlers[name](event.data)</p>\n");
    }

    @Test
    void codeKeepsItsLanguageAndGetsACopyButton() {
        assertThat(AnswerHtml.of("```py\na\n\nb\n```", "", new Words(Language.FR))
                        .orElseThrow())
                .contains("<code class=\"language-py\">a\n\nb\n</code>", "aria-label=\"Copier\"");
    }

    private static String html(String markdown) {
        return AnswerHtml.of(markdown, "/home/p", new Words(Language.EN)).orElseThrow();
    }
}
