package ocbridge.matrix.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ChunkerPropertyTest {
    private static final Pattern FENCE = Pattern.compile("(?:- )?[ \\t]*(`{3,}|~{3,})([^`]*)");

    @Property(seed = "20260101", tries = 1000)
    void nothingIsLostLimitsHoldAndFencesBalance(
            @ForAll("replies") String reply,
            @ForAll @IntRange(min = 200, max = 600) int maxChars,
            @ForAll @IntRange(min = 300, max = 2000) int maxBytes) {
        // Like rendered HTML, this size does not simply grow with the text.
        Predicate<String> fits =
                chunk -> chunk.getBytes(UTF_8).length + Math.floorMod(chunk.hashCode(), 40) <= maxBytes;

        List<String> chunks = new Chunker(maxChars, fits).split(reply);

        for (String chunk : chunks) {
            assertThat(chunk).isNotBlank().matches(fits);
            assertThat(chunk.codePointCount(0, chunk.length())).isLessThanOrEqualTo(maxChars);
            assertThat(UTF_8.newEncoder().canEncode(chunk)).isTrue();
            assertThat(chunk).doesNotStartWith("\u0301").doesNotEndWith("\u200D");
        }
        assertThat(chunks.stream().flatMap(chunk -> content(chunk).stream()).toList())
                .isEqualTo(content(reply));
    }

    /** Each visible character with the fence and language that it is under. Fails if a fence is left open. */
    private static List<String> content(String markdown) {
        List<String> content = new ArrayList<>();
        String fence = "";
        String language = "";
        for (String line : markdown.lines().toList()) {
            Matcher marks = FENCE.matcher(line);
            if (marks.matches() && fence.isEmpty()) {
                fence = marks.group(1);
                language = marks.group(2);
            } else if (marks.matches()
                    && marks.group(1).startsWith(fence)
                    && marks.group(2).isBlank()) {
                fence = "";
                language = "";
            } else {
                String context = fence + language + " ";
                line.replaceAll("\\s", "").codePoints().forEach(c -> content.add(context + Character.toString(c)));
            }
        }
        assertThat(fence).as("fence left open in%n%s", markdown).isEmpty();
        return content;
    }

    @Provide
    Arbitrary<String> replies() {
        Arbitrary<String> parts = Arbitraries.oneOf(lines().map(lines -> String.join("\n", lines)), blocks());
        return Combinators.combine(
                        parts.list().ofMaxSize(8), Arbitraries.of("\n", "\n\n"), Arbitraries.of("\n", "\r\n"))
                .as((list, gap, lineBreak) -> String.join(gap, list).replace("\n", lineBreak));
    }

    private static Arbitrary<String> blocks() {
        return Combinators.combine(
                        Arbitraries.of("", "  ", "    ", "\t", "- "),
                        Arbitraries.of("```", "~~~", "`````", "~".repeat(20)),
                        Arbitraries.of("", "java", "c++"),
                        lines())
                .as((prefix, fence, language, lines) -> {
                    String indent = prefix.replace('-', ' ');
                    String code =
                            lines.stream().map(line -> indent + line + "\n").collect(Collectors.joining());
                    return prefix + fence + language + "\n" + code + indent + fence;
                });
    }

    private static Arbitrary<List<String>> lines() {
        Arbitrary<String> unit = Arbitraries.of(
                "a", "été ", "漢", "😀", "e\u0301", "👩\u200D👧", " ", "\t", "`b` ", "c ``` d", "e ~~~ f", "$1\\");
        Arbitrary<String> run =
                Combinators.combine(unit, Arbitraries.of(1, 1, 3, 12, 90)).as(String::repeat);
        return run.list().ofMaxSize(4).map(runs -> String.join("", runs)).list().ofMaxSize(10);
    }
}
