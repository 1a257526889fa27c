package ocbridge.matrix.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MatrixHtmlTest {
    private static final Pattern TAG = Pattern.compile("<(/?)(\\w+)[^<>]*>");
    private static final Pattern ALLOWED = Pattern.compile(
            "</?(p|br|hr|h[1-6]|em|strong|del|code|pre|blockquote|ul|ol|li|table|thead|tbody|tr|th|td)>|</a>"
                    + "|<ol start=\"\\d+\">|<code class=\"language-[\\w+#.-]+\">"
                    + "|<a href=\"(?i:https?|ftp|mailto|magnet):(?![^\"]*matrix\\.to/#/@)[^\"]*\">");
    private static final String[] PIECES =
            ("\n¦\n\n¦ ¦    ¦*¦**¦~~¦`¦\n```¦\n> ¦\n- ¦\n3. ¦\n# ¦\n---\n¦|¦\n\na|b\n-|:-:\n¦[¦![¦](¦)¦[x](¦\"¦<¦>¦\\¦été"
                            + "¦&quot;¦&#10;¦<script>¦<img src=x onerror=y>¦<!--¦javascript:x¦[x](data:x)¦<file:x>"
                            + "¦https://example.org/¦[x](https://example.org/¦https://matrix.to/#/@a:hs¦a@example.org")
                    .split("¦", -1);

    @Test
    void codeKeepsItsLanguage() {
        assertThat(MatrixHtml.render("```c++ title\na<b\n```"))
                .hasValue("<p>c++ title</p><pre><code class=\"language-c++\">a&lt;b\n</code></pre>");
    }

    @Test
    void tablesListsAndLineBreaksAreKept() {
        assertThat(MatrixHtml.render("a|b\n-|-:\n1|2"))
                .hasValue("<table><thead><tr><th>a</th><th>b</th></tr></thead>"
                        + "<tbody><tr><td>1</td><td>2</td></tr></tbody></table>");
        assertThat(MatrixHtml.render("3. ~~a~~\n   b\n4. ~c~"))
                .hasValue("<ol start=\"3\"><li><del>a</del><br>b</li><li>~c~</li></ol>");
    }

    @Test
    void rawHtmlStaysText() {
        assertThat(MatrixHtml.render("<div>\n*a* <!-- b -->"))
                .hasValue("<p>&lt;div&gt;<br><em>a</em> &lt;!-- b --&gt;</p>");
    }

    @Test
    void imagesBecomeLinksAndUnsafeLinksText() {
        assertThat(MatrixHtml.render("![a](https://example.org/a.png) [b](JavaScript:x) [c](src/c.java)"))
                .hasValue(
                        "<p><a href=\"https://example.org/a.png\">a</a> [b](JavaScript:x) c (<code>src/c.java</code>)</p>");
    }

    @Test
    void aLinkToAUserIsNoLink() {
        assertThat(MatrixHtml.render("[Al](https://matrix.to/#/%40al:hs) https://matrix.to/#/@al:hs"))
                .hasValue("<p><code>Al</code> <code>https://matrix.to/#/@al:hs</code></p>");
    }

    @Test
    void plainTextNeedsNoHtml() {
        for (String text : List.of("", " \n", "C'est \"fait\" & 1 < 2.\nOui.\n\nVoilà", "<p>a</p>")) {
            assertThat(MatrixHtml.render(text)).isEmpty();
        }
    }

    @Test
    void pathologicalTextStaysPlain() {
        for (String text : List.of(
                "> ".repeat(30_000) + "a",
                "- ".repeat(30_000) + "a",
                "*".repeat(30_000) + "a" + "*".repeat(30_000),
                "a|".repeat(8000) + "\n" + "-|".repeat(8000) + "\n" + "a|\n".repeat(8000),
                "[a]: https://example.org/" + "b".repeat(20_000) + "\n\n" + "[a] ".repeat(10_000),
                "*a* ".repeat(100_000))) {
            assertThat(MatrixHtml.render(text)).isEmpty();
        }
    }

    @Test
    void anyTextYieldsOnlyAllowedAndBalancedMarkup() {
        var random = new Random(1);
        int rendered = 0;
        for (int i = 0; i < 5000; i++) {
            var markdown = new StringBuilder();
            random.ints(30, 0, PIECES.length).forEach(piece -> markdown.append(PIECES[piece]));
            String html = MatrixHtml.render(markdown.toString()).orElse("");
            rendered += html.isEmpty() ? 0 : 1;
            assertThat(ALLOWED.matcher(html).replaceAll("")).as(html).doesNotContain("<", ">", "\"");
            assertBalanced(html);
        }
        assertThat(rendered).isGreaterThan(4500);
    }

    private static void assertBalanced(String html) {
        var open = new ArrayDeque<String>();
        TAG.matcher(html).results().forEach(tag -> {
            if (!tag.group(1).isEmpty()) {
                assertThat(open.poll()).as(html).isEqualTo(tag.group(2));
            } else if (!tag.group(2).matches("[bh]r")) {
                open.push(tag.group(2));
            }
        });
        assertThat(open).as(html).isEmpty();
    }
}
