package ocbridge.common.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.Node;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownParserTest {
    private static final HtmlRenderer HTML = HtmlRenderer.builder()
            .extensions(MarkdownParser.EXTENSIONS)
            .escapeHtml(true)
            .build();

    static List<String> literalTexts() {
        return """
                pkg/__init__.py and __main__.py, __name__ == "__main__"
                _config_.yml, a_b_c, _private and dir/_x_/y
                C:\\Users\\sam\\.config\\_cache and \\\\server\\share\\
                C:\\a\\*.txt and D:\\b\\*.log
                a*b*c, 2**8 + 2**16, (a+b)*(c+d)*(e) and 2 * 3 * 4
                *.java and test_*
                *_test.go and build/*
                **/*.ts, src/**/test/**/*.kt and **/node_modules/**
                **/*.ts test_* \\d*
                COUNT(*) and COUNT(*), '*' or '*'
                f(*args, **kwargs) and 2**8
                ^\\d+\\.\\d+$ .*foo.* [a-z]*[0-9]* a\\|b \\[x\\](y)
                \\(x_{i}\\) and {a}_i + {b}_{j}
                handlers[name](event.data) and [a-z](foo|bar)
                [ERROR]: timeout
                [WARN]: disk "full"
                Write &amp; or &#10; in <xs:element>
                >= 3
                >>> print(1)
                """.lines().toList();
    }

    @ParameterizedTest
    @MethodSource("literalTexts")
    void pathsPatternsAndFormulasKeepEveryCharacter(String text) {
        assertThat(html(text)).isEqualTo(escaped(text));
        assertThat(html("```\n" + text + "\n```")).isEqualTo("<pre><code>" + escaped(text) + "</code></pre>");
    }

    @ParameterizedTest
    @CsvSource({"http://h/%s, [a]", "http://h/%s, ![a]", "http://h/ \"%s\", [a]"})
    void aLongReferenceWithManyUsesNeverReachesTheRenderer(String target, String use) {
        String markdown = "[a]: " + target.formatted("b".repeat(20_000)) + "\n\n" + (use + " ").repeat(8000);
        List<Node> rendered = new ArrayList<>();

        assertThat(MarkdownParser.render(markdown, (document, output) -> rendered.add(document)))
                .isEmpty();
        assertThat(rendered).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '¤', textBlock = """
            *a* _b_ **c** ~~d~~.            § <em>a</em> <em>b</em> <strong>c</strong> <del>d</del>.
            ***a*** __b c__ (*Done.*)       § <em><strong>a</strong></em> <strong>b c</strong> (<em>Done.</em>)
            l'*été*, « **oui** »            § l'<em>été</em>, « <strong>oui</strong> »
            这是**重点**内容                § 这是<strong>重点</strong>内容
            **A**/**B** **S**ingle          § <strong>A</strong>/<strong>B</strong> <strong>S</strong>ingle
            **src/** **.env** **/etc/a**    § <strong>src/</strong> <strong>.env</strong> <strong>/etc/a</strong>
            **pkg/__init__.py**             § <strong>pkg/__init__.py</strong>
            **Delete *.log** **`a`**:       § <strong>Delete *.log</strong> <strong><code>a</code></strong>:
            \\*not this\\* \\`nor\\`        § *not this* `nor`
            [a.py:12](a.py:12)              § <code>a.py:12</code>
            [the *loop*](src/a.py#L12)      § the <em>loop</em> (<code>src/a.py#L12</code>)
            ![plot](plot.png) ![](b.png)    § plot (<code>plot.png</code>) <code>b.png</code>
            [a](C:\\b\\_c.py "d")           § a (<code>C:\\b\\_c.py</code>) &quot;d&quot;
            http://h/__a__.py               § <a href="http://h/__a__.py">http://h/__a__.py</a>
            [ERROR]: http://h/a             § [ERROR]: <a href="http://h/a">http://h/a</a>
            - [ ] a                         § <ul><li>☐ a</li></ul>
            1. [x] **a**                    § <ol><li>☑ <strong>a</strong></li></ol>
            """)
    void markupStillRenders(String markdown, String html) {
        assertThat(html(markdown)).isEqualTo(html);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', textBlock = """
            | `ps aux | grep java` | c | § <td><code>ps aux | grep java</code></td><td>c</td>
            | `a \\| b` | c \\| d |      § <td><code>a | b</code></td><td>c | d</td>
            | 1 | 2 | 3 | *4* |          § <td>1</td><td>2 | 3 | <em>4</em></td>
            1|2|3                        § <td>1</td><td>2|3</td>
            """)
    void aRowLosesNoCell(String row, String cells) {
        assertThat(html("Intro\n| `a|b` | c |\n|-|-|\n" + row)).contains(cells);
        assertThat(html("> - a | b\r\n>   --|--\r\n>   x | y\r\n>   " + row)).contains(cells);
    }

    @ParameterizedTest
    @ValueSource(strings = {"![[]()", "[[]()", "![[a]"})
    void thousandsOfOpenBracketsNeverReachTheRenderer(String piece) {
        List<Node> rendered = new ArrayList<>();

        assertThat(MarkdownParser.render(piece.repeat(10_800), (document, output) -> rendered.add(document)))
                .isEmpty();
        assertThat(rendered).isEmpty();
        assertThat(html("[a](http://h/) ".repeat(3000))).contains("<a href");
    }

    @Test
    void aListKeepsItsNumbers() {
        assertThat(html("404. a\n405. b\n500. c"))
                .isEqualTo("<ol start=\"404\"><li>a</li><li>b</li></ol><ol start=\"500\"><li>c</li></ol>");
        assertThat(html("1. a\n1. b")).isEqualTo("<ol><li>a</li><li>b</li></ol>");
    }

    @Test
    void aReferenceStillLinks() {
        assertThat(html("[a][1]\n\n[1]: http://h/")).startsWith("<a href=\"http://h/\">a</a>");
    }

    private static String html(String markdown) {
        return MarkdownParser.render(markdown, HTML::render).orElseThrow().replaceAll("</?p>|\n", "");
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
