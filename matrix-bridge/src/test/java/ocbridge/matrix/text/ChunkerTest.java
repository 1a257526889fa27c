package ocbridge.matrix.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkerTest {
    private final Chunker chunker = new Chunker(200, chunk -> true);

    @Test
    void leavesAShortReplyWholeAndSendsNothingBlank() {
        assertThat(chunker.split("Voilà :\n\n```\nnever closed")).containsExactly("Voilà :\n\n```\nnever closed");
        assertThat(chunker.split("😀".repeat(200))).hasSize(1);
        assertThat(chunker.split(" \n".repeat(500))).isEmpty();
        assertThat(chunker.split("a" + "\n".repeat(1000) + "b")).containsExactly("a", "b");
    }

    @Test
    void prefersAParagraphEndThenALineEndThenASpace() {
        String head = "a".repeat(120);
        String tail = "z".repeat(100);

        assertThat(chunker.split(head + "\n\nb\nc " + tail)).containsExactly(head, "b\nc " + tail);
        assertThat(chunker.split(head + "\r\n\r\nb\r\nc " + tail)).containsExactly(head, "b\r\nc " + tail);
        assertThat(chunker.split(head + "\r\nb c " + tail)).containsExactly(head, "b c " + tail);
        assertThat(chunker.split(head + " " + tail)).containsExactly(head, tail);
    }

    @Test
    void doesNotLeaveATinyChunkForTheSakeOfAParagraph() {
        assertThat(chunker.split("Title\n\n" + "word ".repeat(60)).get(0)).hasSizeGreaterThan(190);
    }

    @ParameterizedTest
    @ValueSource(strings = {"😀", "e\u0301\u0323", "👩\u200D👩\u200D👧", "🇫🇷", "👍🏽"})
    void neverCutsInsideACharacter(String character) {
        String text = "x" + character.repeat(500);

        List<String> chunks = chunker.split(text);

        assertThat(String.join("", chunks)).isEqualTo(text);
        assertThat(chunks)
                .allSatisfy(chunk -> assertThat(chunk.replace(character, "")).isIn("", "x"));
    }

    @Test
    void cutsThirtyThousandHanCharactersInAFenceByBytes() {
        List<String> chunks = new Chunker(8000, chunk -> 2 * chunk.getBytes(UTF_8).length <= 40_000)
                .split("```text\n" + "漢".repeat(30_000) + "\n```");

        assertThat(chunks).hasSizeBetween(5, 6).allSatisfy(chunk -> {
            assertThat(chunk).matches("```text\n漢+\n```");
            assertThat(chunk.getBytes(UTF_8).length).isLessThanOrEqualTo(20_000);
        });
        assertThat(String.join("", chunks).replaceAll("[^漢]", "")).hasSize(30_000);
    }

    @Test
    void aShorterOrDifferentFenceInsideABlockIsCode() {
        List<String> chunks = chunker.split("~~~~md title\n" + "~~~\ninner\n````\n".repeat(40) + "~~~~");

        assertThat(chunks).allMatch(chunk -> chunk.startsWith("~~~~md") && chunk.endsWith("\n~~~~"));
    }

    @Test
    void closesABlockInsideItsListAndReopensItAtTheMargin() {
        String code = "    if x:\n        " + "y".repeat(100) + "\n";

        assertThat(chunker.split("1.  Run:\n    ```py\n" + code + code + "    ```\n2.  Done"))
                .containsExactly(
                        "1.  Run:\n    ```py\n" + code + "    if x:\n    ```",
                        "```py\n    " + "y".repeat(100) + "\n```\n2.  Done");
    }

    @Test
    void movesABlockToTheNextChunkRatherThanCutIt() {
        String block = "```\n" + "line\n".repeat(20) + "```";

        assertThat(chunker.split("a".repeat(150) + "\n" + block)).containsExactly("a".repeat(150), block);
    }

    @Test
    void aFenceTooLongToRepeatIsCutLikeProse() {
        String text = "`".repeat(300) + "\ncode\n" + "`".repeat(300);

        List<String> chunks = chunker.split(text);

        assertThat(chunks).allMatch(chunk -> chunk.length() <= 200);
        assertThat(String.join("", chunks)).isEqualToIgnoringWhitespace(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "`", "~", "\u0301", "word ", "- ", "a\n\n", "```\na\n", "🇫🇷"})
    void asksAFewTimesPerChunkOfAMegabyte(String unit) {
        AtomicLong asked = new AtomicLong();
        Chunker counting = new Chunker(100_000, chunk -> asked.incrementAndGet() > 0 && chunk.length() <= 5000);

        List<String> chunks = counting.split(unit.repeat(1_000_000 / unit.length()));

        assertThat(chunks).hasSizeBetween(190, 400);
        assertThat(asked.get()).isLessThan(5L * chunks.size());
    }

    @Test
    void refusesALimitThatNothingPasses() {
        assertThatThrownBy(() -> new Chunker(200, chunk -> false).split("hello"))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
