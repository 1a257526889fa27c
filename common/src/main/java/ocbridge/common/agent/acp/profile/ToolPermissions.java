package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.text.Json;
import ocbridge.common.text.Texts;

/** Reads what a tool call asks for. Its title is only ever shown: grants go by its kind, arguments and paths. */
final class ToolPermissions {
    private static final List<String> FOLDER = List.of("cwd", "workdir", "directory", "dir_path");
    private static final List<String> BACKGROUND = List.of("background", "is_background", "run_in_background");
    private static final List<String> ORDINARY = List.of("command", "description", "timeout");
    private static final int MAX_ACTION = 60;
    private static final int CONTEXT_LINES = 3;
    /** Comparing costs up to the square of this. */
    private static final int MAX_COMPARED_LINES = 4000;

    private ToolPermissions() {}

    static Ask.Permission read(JsonNode call, String directory) {
        String kind = call.path("kind").asText("other");
        return switch (kind) {
            case "execute" -> shell(call, directory);
            case "edit" -> onFiles(Rule.EDIT, call, directory);
            case "delete" -> onFiles(Rule.DELETE, call, directory);
            case "read" -> onFiles(Rule.READ, call, directory);
            default ->
                shownOnly(
                        Texts.oneLine(
                                call.path("name")
                                        .asText(call.at("/_meta/toolName").asText(kind)),
                                MAX_ACTION),
                        call);
        };
    }

    private static Ask.Permission shownOnly(String action, JsonNode call) {
        return new Ask.Permission(action, describe(call), List.of(), List.of(), null);
    }

    private static Ask.Permission shell(JsonNode call, String directory) {
        JsonNode input = call.path("rawInput");
        boolean isOrdinary = input.path("command").isTextual()
                && input.propertyStream()
                        .map(Map.Entry::getKey)
                        .allMatch(key -> ORDINARY.contains(key) || FOLDER.contains(key) || BACKGROUND.contains(key));
        if (!isOrdinary) {
            return shownOnly(Rule.SHELL, call);
        }
        String line = input.path("command").asText();
        String folder = FOLDER.stream()
                .map(key -> input.path(key).asText(""))
                .filter(path -> !path.isEmpty() && !path.equals(directory))
                .findFirst()
                .orElse("");
        // What was granted here may be another program in another folder.
        List<String> commands = folder.isEmpty() ? SimpleCommands.of(line.strip()) : List.of();
        List<String> patterns = commands.stream()
                .flatMap(command -> SimpleCommands.pattern(command).stream())
                .toList();
        boolean background = BACKGROUND.stream().anyMatch(key -> input.path(key).asBoolean());
        return new Ask.Permission(
                Rule.SHELL,
                line,
                commands,
                patterns.size() == commands.size() ? patterns : List.of(),
                new Ask.Input(line, folder, background));
    }

    private static Ask.Permission onFiles(String action, JsonNode call, String directory) {
        List<String> paths = Stream.concat(call.path("locations").valueStream(), diffs(call))
                .flatMap(place -> Json.text(place.path("path")).stream())
                .map(path -> path.startsWith("/") ? path : directory + "/" + path)
                .distinct()
                .toList();
        String changes = diffs(call).map(ToolPermissions::unified).collect(Collectors.joining("\n"));
        return new Ask.Permission(
                action,
                changes.isEmpty() ? describe(call) : String.join("\n", paths) + "\n" + changes,
                paths,
                paths.stream().allMatch(SimpleCommands::isLiteral) ? paths : List.of(),
                new Ask.Input("", "", false));
    }

    private static Stream<JsonNode> diffs(JsonNode call) {
        return call.path("content")
                .valueStream()
                .filter(part -> part.path("type").asText().equals("diff"));
    }

    private static String unified(JsonNode diff) {
        List<String> before = diff.path("oldText").asText("").lines().toList();
        List<String> after = diff.path("newText").asText("").lines().toList();
        String path = diff.path("path").asText();
        Stream<String> lines = before.size() + after.size() > MAX_COMPARED_LINES
                ? Stream.concat(
                        before.stream().map(line -> "-" + line), after.stream().map(line -> "+" + line))
                : UnifiedDiffUtils.generateUnifiedDiff(path, path, before, DiffUtils.diff(before, after), CONTEXT_LINES)
                        .stream();
        return lines.collect(Collectors.joining("\n"));
    }

    private static String describe(JsonNode call) {
        JsonNode input = call.path("rawInput");
        Stream<String> details = input.isEmpty() && !input.isTextual()
                ? call.path("content")
                        .valueStream()
                        .map(part -> part.at("/content/text").asText())
                : Stream.of(Json.write(input));
        return Stream.concat(Stream.of(call.path("title").asText()), details)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }
}
