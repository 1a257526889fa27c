package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.InlineReasoning;
import ocbridge.common.agent.Transcript;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;

/** Reads messages for display. The two generations shape their parts almost alike. */
public final class TranscriptEntries {
    public static final String COMPACTED = "The conversation was summarised here.";
    private static final int MAX_SHOWN = 20_000;
    /** How the error message starts on v2, and on v1. */
    private static final List<String> DENIED_BY_RULE = List.of("Permission denied: ", "The user has specified a rule");

    private TranscriptEntries() {}

    /** @param newestFirst read no further than needed */
    public static Transcript gather(
            Stream<JsonNode> newestFirst,
            int messages,
            Function<JsonNode, Stream<Transcript.Entry>> read,
            List<Activity.Step> plan) {
        List<JsonNode> latest = new ArrayList<>(newestFirst.limit(messages + 1L).toList());
        Collections.reverse(latest);
        boolean hasEarlier = latest.size() > messages;
        return new Transcript(
                latest.stream().skip(hasEarlier ? 1 : 0).flatMap(read).toList(), plan, hasEarlier);
    }

    public static Stream<Transcript.Entry> ofAnswer(String message, JsonNode parts) {
        return IntStream.range(0, parts.size()).boxed().flatMap(at -> ofPart(message + "-" + at, parts.get(at)));
    }

    /** The provider's message, with whatever looks like a key hidden. */
    public static Stream<Transcript.Entry> ofFailure(String message, JsonNode status, String cause) {
        return Stream.of(new Transcript.Note(
                message + "-failure",
                ReplyBuilder.providerFailure(status, cause).failure().detail()));
    }

    private static Stream<Transcript.Entry> ofPart(String id, JsonNode part) {
        String text = part.path("text").asText();
        return switch (part.path("type").asText()) {
            case "text" -> ofText(id, InlineReasoning.split(text));
            case "reasoning" ->
                text.isBlank() ? Stream.empty() : Stream.of(new Transcript.Reasoning(id, truncated(text)));
            case "tool" -> Stream.of(toolCall(id, part));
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

    static Transcript.ToolCall toolCall(String id, JsonNode call) {
        JsonNode state = call.path("state");
        Transcript.Status status = switch (state.path("status").asText()) {
            case "completed" ->
                state.at("/metadata/exit").asInt() == 0 ? Transcript.Status.DONE : Transcript.Status.FAILED;
            case "error" -> Transcript.Status.FAILED;
            default -> Transcript.Status.RUNNING;
        };
        String output = Json.text(state.path("error"))
                .or(() -> Json.text(state.at("/error/message")))
                .or(() -> Json.text(state.path("output")))
                .orElseGet(() -> String.join("\n", MessageParts.texts(state.path("content"))));
        JsonNode input = state.path("input");
        return new Transcript.ToolCall(
                id,
                MessageParts.toolName(call),
                MessageParts.toolSubject(call),
                status,
                truncated(input.path("command").asText(input.isEmpty() ? "" : input.toPrettyString())),
                truncated(output),
                truncated(patch(state)),
                status == Transcript.Status.FAILED && DENIED_BY_RULE.stream().anyMatch(output::startsWith));
    }

    /** Writing a whole file leaves no diff, so its content is shown as added. */
    private static String patch(JsonNode state) {
        String patches = state.at("/metadata/diff").asText(Listings.patch(state.at("/metadata/files")));
        return patches.isBlank()
                ? state.at("/input/content")
                        .asText()
                        .lines()
                        .map(line -> "+" + line)
                        .collect(Collectors.joining("\n"))
                : patches;
    }

    private static String truncated(String text) {
        String head = Texts.head(text, MAX_SHOWN);
        return head.length() < text.length() ? head + "\n…" : text;
    }
}
