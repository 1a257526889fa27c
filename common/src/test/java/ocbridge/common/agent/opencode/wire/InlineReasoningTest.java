package ocbridge.common.agent.opencode.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import ocbridge.common.agent.InlineReasoning;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Transcript;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InlineReasoningTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<think>hmm</think>Yes.",
                "\n<think>\nA fence:\n```\nand `</think>`\n</think>\n\nYes.",
                "<think>\n\n</think>\n\nYes.",
                "<think>a</think> <think>b</think>Yes.",
                "<reasoning>hmm</reasoning> Yes.",
                "hmm\n</think>\n\nYes.",
                "Yes. <think>hmm</think>",
                "Yes.\n<thinking>\nhmm\n</thinking>"
            })
    void reasoningIsLeftOut(String text) {
        assertThat(reply(text)).isEqualTo("Yes.");
        assertThat(MessageParts.activity(parts(text), List.of(), null).text()).isEqualTo("Yes.");
        assertThat(InlineReasoning.answerSoFar(text)).isEqualTo("Yes.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "```xml\n<think>a</think>\n```",
                "- ~~~\n  <think>a</think>\n  ~~~",
                "Code:\n\n    <think>a</think>",
                "`<think>a</think>` and `Hi. <think>b</think>`",
                "It writes <think>its thoughts</think> first.",
                "<think> tags hold reasoning.",
                "<think> opens it and </think> closes it.",
                "<think>…</think> is the form.",
                "It opens with <think> and ends with\n</think>\nas here.",
                "An example:\n<reasoning>a</reasoning>"
            })
    void aTagInCodeOrInASentenceStays(String text) {
        assertThat(InlineReasoning.split(text)).isEqualTo(new InlineReasoning(text, ""));
    }

    @Test
    void anAnswerThatIsAllReasoningIsSentAsWritten() {
        assertThat(reply("<think>It is 4.</think>")).isEqualTo("<think>It is 4.</think>");
        assertThat(reply("<think>\nIt is")).isEqualTo("<think>\nIt is");
        assertThat(reply("<think>a</think>", "<think>b</think>4")).isEqualTo("4");
    }

    @Test
    void reasoningNeverShowsWhileItStreams() {
        String text = "<think>\nhmm</think>\nYes.";
        for (int length = 0; length <= text.length(); length++) {
            assertThat("Yes.").startsWith(InlineReasoning.answerSoFar(text.substring(0, length)));
        }
    }

    @Test
    void aTranscriptShowsReasoningApart() {
        assertThat(TranscriptEntries.ofAnswer("m", parts("<think>hmm</think>Yes.")))
                .containsExactly(new Transcript.Reasoning("m-0-reasoning", "hmm"), new Transcript.Text("m-0", "Yes."));
    }

    @Test
    void aFloodOfTagsAndBackticksStays() {
        for (String piece : List.of("a\n<think> ", "`", "a ``b`", "\n```", "- ")) {
            String text = piece.repeat(50_000);
            assertThat(InlineReasoning.split(text).answer()).isEqualTo(text);
        }
    }

    private static String reply(String... steps) {
        ReplyBuilder reply = new ReplyBuilder();
        for (String step : steps) {
            reply.add(Json.object(), parts(step));
        }
        return reply.build(Reply.Stage.ANSWERED, new MessageId("msg_1"), 0).text();
    }

    private static JsonNode parts(String text) {
        ArrayNode parts = Json.object().putArray("parts");
        parts.addObject().put("type", "text").put("text", text);
        return parts;
    }
}
