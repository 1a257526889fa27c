package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.text.ProjectPaths;
import org.jspecify.annotations.Nullable;

/** What a file holds at one point of a turn: its text when the turn began, with the calls made since applied to it. */
final class TurnTexts {
    private final String folder;
    private final List<JsonNode> inputs = new ArrayList<>();
    private Supplier<List<FileChanges.Change>> readDiff = List::of;
    private @Nullable List<FileChanges.Change> diff;

    TurnTexts(String folder) {
        this.folder = folder;
    }

    /** @param turnDiff has each file whole. It is read only if it is needed */
    void startFrom(Supplier<List<FileChanges.Change>> turnDiff) {
        readDiff = turnDiff;
        diff = null;
    }

    /** @param input the arguments of a call that has completed */
    void apply(JsonNode input) {
        if (input.has("content") || input.has("oldString")) {
            inputs.add(input);
        }
    }

    /** The text of the file that these arguments name, if it can be known. */
    Optional<String> textBefore(JsonNode input) {
        return pathOf(input).flatMap(path -> {
            Optional<String> text = atStart(path);
            for (JsonNode earlier : inputs) {
                if (pathOf(earlier).equals(Optional.of(path))) {
                    text = earlier.has("content")
                            ? Optional.of(earlier.path("content").asText())
                            : text.flatMap(before -> edited(before, earlier));
                }
            }
            return text;
        });
    }

    private Optional<String> pathOf(JsonNode input) {
        return ProjectPaths.relative(
                input.path("filePath").asText(input.path("path").asText()), folder);
    }

    /** OpenCode also takes an inexact match, whose result is not known here. */
    private static Optional<String> edited(String text, JsonNode edit) {
        String old = edit.path("oldString").asText();
        return !old.isEmpty() && text.contains(old)
                ? Optional.of(text.replace(old, edit.path("newString").asText()))
                : Optional.empty();
    }

    /** The diff's paths start at the repository, which may be above the project's folder. */
    private Optional<String> atStart(String path) {
        if (diff == null) {
            diff = readDiff.get();
        }
        return diff.stream()
                .filter(change -> (folder + "/" + path).endsWith("/" + change.file()))
                .max(Comparator.comparingInt(change -> change.file().length()))
                .flatMap(change -> oldSide(change.patch()));
    }

    private static Optional<String> oldSide(String patch) {
        List<String> hunks =
                patch.lines().dropWhile(line -> !line.startsWith("@@")).toList();
        boolean isWholeFile =
                hunks.stream().filter(line -> line.startsWith("@@")).count() == 1
                        && hunks.get(0).matches("@@ -1[, ].*");
        return isWholeFile
                ? Optional.of(hunks.stream()
                        .filter(line -> line.startsWith(" ") || line.startsWith("-"))
                        .map(line -> line.substring(1) + "\n")
                        .collect(Collectors.joining()))
                : Optional.empty();
    }
}
