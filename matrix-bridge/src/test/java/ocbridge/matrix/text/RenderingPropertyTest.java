package ocbridge.matrix.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RenderingPropertyTest {
    private static final Pattern WORD = Pattern.compile("w\\d+w");

    /** Each % becomes a word of its own. */
    private static final String[] MARKUP =
            ("%¦%¦ % ¦\n¦\r\n¦\n\n¦ ¦\t¦    ¦*¦**¦_¦__¦~~¦`¦``¦\n```¦\n~~~¦\n> ¦\n- ¦\n- [ ] ¦\n3. ¦\n# "
                            + "¦\n---\n¦|¦|%|%¦\n\n%|%\n-|:-:\n¦\n|%|\n|-|\n¦[¦]¦![¦](¦)¦[%](%)¦![%](%.png \"%\")¦\n[%]: ¦\n\n[%]: %\n"
                            + "¦\n\n[%]: http://h/% '%'\n¦[%](http://h/%)¦\"¦<¦>¦<%:%>¦<!--¦-->¦\\¦&%;¦:")
                    .split("¦");

    @Property(seed = "20260101", tries = 5000)
    void renderingLosesNoWord(@ForAll("markup") List<String> pieces) {
        int[] count = {0};
        String markdown =
                Pattern.compile("%").matcher(String.join("", pieces)).replaceAll(mark -> "w" + count[0]++ + "w");

        String html = MatrixHtml.render(markdown).orElse(markdown);

        assertThat(words(html)).as("%s%nas%n%s", markdown, html).containsAll(words(markdown));
        assertThat(html).doesNotContainPattern("[\\x{FDD0}-\\x{FDEF}]");
    }

    @Property(seed = "20260101", tries = 2000)
    void pathsPatternsAndFormulasKeepEveryCharacter(@ForAll("literals") List<String> literals) {
        List<String> shown = new ArrayList<>(literals);
        shown.add(0, "<p><em>See</em>");
        shown.add("<strong>now</strong></p>");

        assertThat(MatrixHtml.render("*See* " + String.join(" ", literals) + " **now**"))
                .hasValue(String.join(" ", shown));
    }

    @Provide
    Arbitrary<List<String>> markup() {
        return Arbitraries.of(MARKUP).list().ofMaxSize(30);
    }

    @Provide
    Arbitrary<List<String>> literals() {
        return Arbitraries.of(
                        "and",
                        "pkg/__init__.py",
                        "__main__",
                        "snake_case_name",
                        "C:\\Users\\sam\\.config\\_cache",
                        "\\\\host\\share\\",
                        "a*b*c",
                        "2**8",
                        "(a+b)*(c+d)",
                        "*.java",
                        "test_*",
                        "build/*",
                        "**/*.ts",
                        "src/**/x",
                        "dist/**",
                        "\\d+\\.\\d*",
                        "a[i](x)")
                .list()
                .ofMinSize(1)
                .ofMaxSize(6);
    }

    private static List<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }
}
