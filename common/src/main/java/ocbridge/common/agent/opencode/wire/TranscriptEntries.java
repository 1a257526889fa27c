package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.InlineReasoning;
import ocbridge.common.agent.Transcript;

/** Reads messages for display. The two generations shape their parts almost alike. */
public final class TranscriptEntries {
    private static final int MAX_REASONING = 20_000;

    private TranscriptEntries() {}

    /**
     * @param newestFirst read no further than needed
     * @param read is given the messages oldest first
     */
    public static Transcript gather(
            Stream<JsonNode> newestFirst,
            int messages,
            Function<List<JsonNode>, Stream<Transcript.Entry>> read,
            List<Activity.Step> plan) {
        List<JsonNode> latest = new ArrayList<>(newestFirst.limit(messages + 1L).toList());
        Collections.reverse(latest);
        boolean hasEarlier = latest.size() > messages;
        return new Transcript(
                read.apply(latest.subList(hasEarlier ? 1 : 0, latest.size())).toList(), plan, hasEarlier);
    }

    public static Stream<Transcript.Entry> ofAnswer(String message, JsonNode parts) {
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(at -> ofPart(message, message + "-" + at, parts.get(at)));
    }

    /** The provider's message, with whatever looks like a key hidden. */
    public static Stream<Transcript.Entry> ofFailure(String message, JsonNode status, String cause) {
        return Stream.of(new Transcript.Note(
                message + "-failure",
                ReplyBuilder.providerFailure(status, cause).failure().detail()));
    }

    private static Stream<Transcript.Entry> ofPart(String message, String id, JsonNode part) {
        String text = part.path("text").asText();
        return switch (part.path("type").asText()) {
            case "text" -> ofText(id, InlineReasoning.split(text));
            case "reasoning" ->
                text.isBlank() ? Stream.empty() : Stream.of(new Transcript.Reasoning(id, truncated(text)));
            case "tool" -> Stream.of(ToolCalls.read(message, id, part));
            default -> Stream.empty();
        };
    }

    private static Stream<Transcript.Entry> ofText(String id, InlineReasoning text) {
        Stream.Builder<Transcript.Entry> entries = Stream.builder();
        if (!text.reasoning().isBlank()) {
            entries.add(new Transcript.Reasoning(id + "-reasoning", truncated(text.reasoning())));
        }
        if (!text.answer().isBlank()) {
            entries.add(new Transcript.Text(id, text.answer()));
        }
        return entries.build();
    }

    private static String truncated(String reasoning) {
        return ToolCalls.beginning(reasoning, MAX_REASONING);
    }
}
