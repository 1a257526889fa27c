package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.InlineReasoning;
import ocbridge.common.agent.Transcript;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** Reads the parts of an assistant message, which the two generations shape almost alike. */
public final class MessageParts {
    private static final int MAX_TOOL_LINE = 160;
    private static final List<String> SUBJECT_FIELDS =
            List.of("command", "filePath", "path", "pattern", "description", "url", "query", "name", "id");

    private static final Pattern COMMIT_COMMAND =
            Pattern.compile("\\bgit\\s(?:[^;&|\\n]{0,200}\\s)?(?:commit|merge|cherry-pick|revert)(?!\\S)");
    private static final Pattern COMMIT_OUTPUT = Pattern.compile("(?m)^\\[[^\\]\\n]{1,200} \\p{XDigit}{7,40}\\] ");

    private MessageParts() {}

    /** Whether a shell command among these parts made a git commit, going by its words or by what git printed. */
    public static boolean commits(JsonNode parts) {
        return ofType(parts, "tool")
                .filter(call -> call.at("/state/input").has("command"))
                .map(call -> ToolCalls.read("", "", call))
                .anyMatch(call -> COMMIT_OUTPUT.matcher(call.output()).find()
                        || (call.status() == Transcript.Status.DONE
                                && COMMIT_COMMAND.matcher(call.input()).find()));
    }

    public static Stream<JsonNode> ofType(JsonNode parts, String type) {
        return parts.valueStream().filter(part -> part.path("type").asText().equals(type));
    }

    /** Reasoning has a {@code text} field too, so the type decides. */
    public static List<String> texts(JsonNode parts) {
        return ofType(parts, "text")
                .map(part -> part.path("text").asText())
                .filter(text -> !text.isBlank())
                .toList();
    }

    static String withoutReasoning(List<String> texts) {
        return texts.stream()
                .map(text -> InlineReasoning.split(text).answer())
                .filter(answer -> !answer.isBlank())
                .collect(Collectors.joining("\n\n"));
    }

    public static Activity activity(JsonNode parts, List<Activity.Step> plan, @Nullable Failure retryCause) {
        String tool = ofType(parts, "tool")
                .filter(part -> part.at("/state/status").asText().equals("running"))
                .findFirst()
                .map(MessageParts::describe)
                .orElse(null);
        return new Activity(tool, plan, withoutReasoning(texts(parts)), retryCause);
    }

    private static String describe(JsonNode call) {
        return Texts.oneLine(toolName(call) + " " + toolSubject(call), MAX_TOOL_LINE);
    }

    static String toolName(JsonNode call) {
        return call.path("name").asText(call.path("tool").asText());
    }

    static String toolSubject(JsonNode call) {
        return Texts.oneLine(
                SUBJECT_FIELDS.stream()
                        .flatMap(field -> Json.text(call.at("/state/input").path(field)).stream())
                        .findFirst()
                        .orElse(""),
                MAX_TOOL_LINE);
    }
}
