package ocbridge.common.agent.acp.turn;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Transcript;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;

/** One tool call, put together from updates that each give only the fields that changed. */
final class ToolCard {
    private static final int MAX_OUTPUT = 60_000;
    private static final int MAX_INPUT = 20_000;
    private static final int MAX_LINE = 160;
    private static final int CONTEXT_LINES = 3;
    /** Comparing costs up to the square of this. */
    private static final int MAX_COMPARED_LINES = 6000;

    private static final List<String> SUBJECT_POINTERS = List.of(
            "/rawInput/command", "/locations/0/path", "/content/0/path", "/rawInput/file_path", "/rawInput/filePath");

    private final String entry;
    private AgentRequests.CallId call;
    private String kind = "";
    private String title = "";
    private String subject = "";
    private String input = "";
    private String output = "";
    private String patch = "";
    private Transcript.Status status = Transcript.Status.RUNNING;
    private boolean deniedByRule;

    /** The text of a whole-file write, for an agent that gives no diff of it. */
    private String written = "";

    ToolCard(String entry, AgentRequests.CallId call) {
        this.entry = entry;
        this.call = call;
    }

    void update(JsonNode fields) {
        kind = Texts.oneLine(fields.path("kind").asText(kind), MAX_LINE);
        title = Texts.oneLine(fields.path("title").asText(title), MAX_LINE);
        SUBJECT_POINTERS.stream()
                .flatMap(pointer -> Json.text(fields.at(pointer)).stream())
                .findFirst()
                .ifPresent(found -> subject = Texts.oneLine(found, MAX_LINE));
        JsonNode arguments = fields.path("rawInput");
        if (!arguments.isEmpty()) {
            input = beginning(Json.text(arguments.path("command")).orElseGet(arguments::toPrettyString), MAX_INPUT);
        }
        Json.text(arguments.path("content")).ifPresent(text -> written = beginning(text, MAX_INPUT));
        readOutput(fields);
        String diffs = fields.path("content")
                .valueStream()
                .filter(part -> part.path("type").asText().equals("diff"))
                .map(ToolCard::diff)
                .collect(Collectors.joining("\n"));
        patch = diffs.isEmpty() ? patch : beginning(diffs, MAX_INPUT);
        if (status != Transcript.Status.DENIED) {
            status = switch (fields.path("status").asText()) {
                case "completed" -> Transcript.Status.DONE;
                case "failed" -> Transcript.Status.FAILED;
                default -> status;
            };
        }
    }

    private void readOutput(JsonNode fields) {
        String shown = fields.path("content")
                .valueStream()
                .flatMap(part -> Json.text(part.at("/content/text")).stream())
                .collect(Collectors.joining("\n"));
        String printed = Stream.of("/rawOutput", "/rawOutput/output", "/rawOutput/formatted_output")
                .flatMap(pointer -> Json.text(fields.at(pointer)).stream())
                .findFirst()
                .orElse("");
        // For a command, the content may be the same text dressed as Markdown.
        String text = shown.isEmpty() || (isCommand() && !printed.isEmpty()) ? printed : shown;
        if (!text.isEmpty()) {
            output = isCommand() ? end(text) : beginning(text, MAX_OUTPUT);
        }
    }

    private static String diff(JsonNode change) {
        List<String> before = change.path("oldText").asText("").lines().toList();
        List<String> after = change.path("newText").asText("").lines().toList();
        if (before.size() + after.size() > MAX_COMPARED_LINES) {
            return Stream.concat(
                            before.stream().map("-"::concat), after.stream().map("+"::concat))
                    .collect(Collectors.joining("\n"));
        }
        String path = change.path("path").asText();
        return String.join(
                "\n",
                UnifiedDiffUtils.generateUnifiedDiff(path, path, before, DiffUtils.diff(before, after), CONTEXT_LINES));
    }

    /** A request finds its card by this id. */
    void askedAs(AgentRequests.CallId request) {
        call = request;
    }

    void deny(boolean byRule) {
        status = Transcript.Status.DENIED;
        deniedByRule = byRule;
    }

    void dropDetails() {
        input = "";
        output = "";
        patch = "";
        written = "";
    }

    int size() {
        return input.length() + output.length() + patch.length() + written.length();
    }

    Transcript.ToolCall toEntry() {
        boolean overwrites = kind.equals("edit") && patch.isEmpty() && !written.isEmpty();
        return new Transcript.ToolCall(
                entry,
                call,
                isCommand() ? "shell" : kind.isEmpty() || kind.equals("other") ? "tool" : kind,
                isCommand() ? Transcript.Kind.COMMAND : overwrites ? Transcript.Kind.OVERWRITE : Transcript.Kind.OTHER,
                subject.isEmpty() ? title : subject,
                status,
                input,
                output,
                overwrites ? written.lines().map("+"::concat).collect(Collectors.joining("\n")) : patch,
                deniedByRule);
    }

    private boolean isCommand() {
        return kind.equals("execute");
    }

    private static String beginning(String text, int length) {
        String head = Texts.head(text, length);
        return head.length() < text.length() ? head + "\n…" : text;
    }

    private static String end(String text) {
        String tail = Texts.tail(text, MAX_OUTPUT);
        return tail.length() < text.length() ? "…\n" + tail : text;
    }
}
