package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Transcript;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;

/** Reads a message's tool parts for display. */
public final class ToolCalls {
    /** Above the 50 KB that OpenCode keeps of a tool's output. */
    public static final int MAX_OUTPUT = 60_000;

    private static final int MAX_INPUT = 20_000;
    /** How the error message starts on v2, and on v1. */
    private static final List<String> DENIED_BY_RULE = List.of("Permission denied: ", "The user has specified a rule");

    private static final Pattern CUT_OUTPUT = Pattern.compile(
            "(?s)(?<before>\\.{3}output truncated\\.{3}\\n\\n[^\\n]*\\n\\n).*?(?<after>\\n\\n<\\w+_metadata>.*|)");

    private ToolCalls() {}

    public static Optional<Transcript.ToolCall> find(JsonNode parts, AgentRequests.CallId call) {
        return TranscriptEntries.ofAnswer(call.message(), parts)
                .filter(Transcript.ToolCall.class::isInstance)
                .map(Transcript.ToolCall.class::cast)
                .filter(found -> found.call().equals(call))
                .findFirst();
    }

    static Transcript.ToolCall read(String message, String entry, JsonNode part) {
        JsonNode state = part.path("state");
        JsonNode input = state.path("input");
        boolean deniedByRule = DENIED_BY_RULE.stream().anyMatch(error(state)::startsWith);
        Transcript.Kind kind = kind(part);
        return new Transcript.ToolCall(
                entry,
                new AgentRequests.CallId(message, idOf(part)),
                MessageParts.toolName(part),
                kind,
                MessageParts.toolSubject(part),
                deniedByRule ? Transcript.Status.DENIED : status(part),
                beginning(input.path("command").asText(input.isEmpty() ? "" : input.toPrettyString()), MAX_INPUT),
                kind == Transcript.Kind.COMMAND ? end(output(state)) : beginning(output(state), MAX_OUTPUT),
                beginning(patch(state), MAX_INPUT),
                deniedByRule);
    }

    static String idOf(JsonNode part) {
        return part.path("callID").asText(part.path("id").asText());
    }

    /** Whether it wrote a whole file that was there before. v1 has a field for that, and v2 only its sentence. */
    static boolean overwrites(JsonNode part) {
        JsonNode state = part.path("state");
        return state.at("/input/content").isTextual()
                && (state.at("/metadata/exists").asBoolean()
                        || state.at("/content/0/text").asText().startsWith("Wrote file"));
    }

    private static Transcript.Kind kind(JsonNode part) {
        if (part.at("/state/input").has("command")) {
            return Transcript.Kind.COMMAND;
        }
        return overwrites(part) && part.at("/state/metadata/diff").isMissingNode()
                ? Transcript.Kind.OVERWRITE
                : Transcript.Kind.OTHER;
    }

    private static Transcript.Status status(JsonNode part) {
        return switch (Asks.stateOf(part)) {
            case COMPLETED ->
                part.at("/state/metadata/exit").asInt() == 0 ? Transcript.Status.DONE : Transcript.Status.FAILED;
            case FAILED -> Transcript.Status.FAILED;
            case REFUSED -> Transcript.Status.DENIED;
            case RUNNING, UNKNOWN -> Transcript.Status.RUNNING;
        };
    }

    private static String error(JsonNode state) {
        return state.at("/error/message").asText(state.path("error").asText(""));
    }

    /** Until a command has ended well, what it printed is in its metadata. */
    private static String output(JsonNode state) {
        String printed = Json.text(state.path("output"))
                .map(stored -> withFullerTail(stored, state.path("metadata")))
                .or(() -> Json.text(state.at("/metadata/output")))
                .orElseGet(() -> String.join("\n", MessageParts.texts(state.path("content"))));
        return Stream.of(printed, error(state)).filter(text -> !text.isEmpty()).collect(Collectors.joining("\n"));
    }

    /** Of a long output, v1 may store only the last piece that it read, between its notes. Its metadata has more. */
    private static String withFullerTail(String stored, JsonNode metadata) {
        String tail = metadata.path("output").asText();
        Matcher cut = CUT_OUTPUT.matcher(stored);
        return tail.length() > stored.length() && cut.matches()
                ? cut.group("before") + tail + cut.group("after")
                : stored;
    }

    /** A new file has no diff, so its content is shown as added. */
    private static String patch(JsonNode state) {
        String patches = state.at("/metadata/diff").asText(Listings.patch(state.at("/metadata/files")));
        return patches.isBlank() && state.at("/metadata/diff").isMissingNode()
                ? state.at("/input/content")
                        .asText()
                        .lines()
                        .map(line -> "+" + line)
                        .collect(Collectors.joining("\n"))
                : patches;
    }

    static String beginning(String text, int length) {
        String head = Texts.head(text, length);
        return head.length() < text.length() ? head + "\n…" : text;
    }

    private static String end(String text) {
        String tail = Texts.tail(text, MAX_OUTPUT);
        return tail.length() < text.length() ? "…\n" + tail : text;
    }
}
