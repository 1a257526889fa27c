package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Wait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LongAnswersIT {
    private static final int MAX_CHUNK = 8000;

    @Test
    void aLongAnswerComesWholeInOrderCutAtLineEndsAndPaced() {
        Chat chat = RoomKind.PLAIN.open();

        chat.say("@long 20000");
        List<String> chunks = chunksUpTo("line 00500", chat);

        assertThat(chunks).hasSize(3).allMatch(chunk -> chunk.length() <= MAX_CHUNK);
        assertThat(chunks.stream().flatMap(String::lines))
                .containsExactlyElementsOf(
                        ScriptedModel.longAnswer(20_000).lines().toList());
        // A lower bound, which a busy machine cannot break once the first chunk is there.
        List<TimelineEvent> sent =
                chat.fromBot().stream().filter(TimelineEvent::isText).toList();
        assertThat(Duration.between(sent.get(0).at(), sent.get(2).at())).isGreaterThan(Duration.ofSeconds(1));
    }

    @ParameterizedTest
    @EnumSource
    void wideCharactersInACodeFenceFitTheirEventsWithEveryFenceClosed(RoomKind kind) {
        Chat chat = kind.open();
        String code = "漢漢漢😀".repeat(4000);

        chat.say("@fence 漢漢漢😀 4000");
        List<String> chunks = chunksUpTo("The end", chat);

        assertThat(chunks).hasSizeGreaterThan(1);
        assertThat(chunks).filteredOn(chunk -> chunk.contains("漢")).allSatisfy(chunk -> {
            assertThat(chunk.lines().filter(line -> line.startsWith("```"))).containsExactly("```text", "```");
            assertThat(chunk.codePointCount(0, chunk.length())).isLessThanOrEqualTo(MAX_CHUNK);
        });
        assertThat(String.join("", chunks).replaceAll("```(text)?|\n", "")).isEqualTo(code + "The end");
    }

    private static List<String> chunksUpTo(String end, Chat chat) {
        Wait.until("the chunk with " + end, () -> chat.answers().stream().anyMatch(chunk -> chunk.contains(end)));
        return chat.answers();
    }
}
