package ocbridge.e2e.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.e2e.rig.Json;

/** A chat-completions request, as an agent sent it or as a {@link Dialect} translated it. */
record ChatRequest(JsonNode body) {
    private static final Pattern ADDED_BY_AGENT = Pattern.compile(
            "(?s)<(system-reminder|system-update|session_context|environment_context|turn_aborted)>.*?</\\1>");
    private static final Pattern TITLE_REQUEST = Pattern.compile(
            "You are a title generator|Reply with only the title|Write the title in the|generate a very short title");

    /** Some agents join an unanswered prompt to the next. Only this note of the daemon's then parts the two. */
    private static final Pattern WITHDRAWAL =
            Pattern.compile("(?=<system-reminder>The previous request did not finish)");

    /** What the user said, oldest first. */
    List<String> prompts() {
        return messages().stream()
                .filter(ChatRequest::isPrompt)
                .flatMap(message -> WITHDRAWAL.splitAsStream(wholeText(message)))
                .map(ChatRequest::withoutAdditions)
                .filter(prompt -> !prompt.isEmpty())
                .toList();
    }

    String prompt() {
        List<String> prompts = prompts();
        return prompts.isEmpty() ? "" : prompts.get(prompts.size() - 1);
    }

    String systemText() {
        return messages().stream()
                .flatMap(message -> message.path("role").asText().equals("system")
                        ? Stream.of(message.path("content").toString())
                        : ADDED_BY_AGENT
                                .matcher(message.path("content").toString())
                                .results()
                                .map(MatchResult::group))
                .collect(Collectors.joining("\n"));
    }

    /** What the tools returned in the step just before this request. */
    List<String> toolResults() {
        List<String> results = new ArrayList<>();
        for (JsonNode message : messages()) {
            if (isPrompt(message) || message.has("tool_calls")) {
                results.clear();
            } else if (message.path("role").asText().equals("tool")) {
                results.add(text(message));
            }
        }
        return results;
    }

    /** How many times the model has called tools since the last prompt. */
    int stepsTaken() {
        int steps = 0;
        for (JsonNode message : messages()) {
            steps = isPrompt(message) ? 0 : steps + (message.has("tool_calls") ? 1 : 0);
        }
        return steps;
    }

    List<String> toolNames() {
        return functions().stream().map(tool -> tool.path("name").asText()).toList();
    }

    /** The declaration of a tool on offer under any of these names. An MCP server's tools have a prefix, which is left out. */
    Optional<JsonNode> tool(List<String> names) {
        return functions().stream()
                .filter(tool -> names.contains(tool.path("name").asText().replaceFirst("^.*_(?=turtle_)", "")))
                .findFirst();
    }

    boolean hasPicture() {
        return body.path("messages").findValue("image_url") != null;
    }

    boolean wantsTitle() {
        return functions().isEmpty()
                && messages().stream().map(ChatRequest::text).anyMatch(TITLE_REQUEST.asPredicate());
    }

    /** Claude Code has the model guess the next prompt. */
    boolean wantsSuggestion() {
        return prompt().contains("[SUGGESTION MODE:");
    }

    ModelCall.Kind kind() {
        if (prompt().contains("summary") && prompt().contains("<template>\n## ")) {
            return ModelCall.Kind.COMPACTION;
        }
        return toolResults().isEmpty() ? ModelCall.Kind.PROMPT : ModelCall.Kind.TOOL_RESULT;
    }

    private List<JsonNode> messages() {
        return Json.items(body.path("messages"));
    }

    private List<JsonNode> functions() {
        return Json.items(body.path("tools")).stream()
                .map(tool -> tool.path("function"))
                .toList();
    }

    private static boolean isPrompt(JsonNode message) {
        return message.path("role").asText().equals("user") && !text(message).isEmpty();
    }

    private static String text(JsonNode message) {
        return withoutAdditions(wholeText(message));
    }

    private static String wholeText(JsonNode message) {
        JsonNode content = message.path("content");
        return content.isTextual()
                ? content.asText()
                : Json.items(content).stream()
                        .filter(part -> part.has("text"))
                        .map(part -> part.path("text").asText())
                        .collect(Collectors.joining("\n"));
    }

    private static String withoutAdditions(String text) {
        // The daemon may put an invisible word joiner before an @, which a real model would read past.
        return ADDED_BY_AGENT.matcher(text).replaceAll("").replace("\u2060", "").strip();
    }
}
