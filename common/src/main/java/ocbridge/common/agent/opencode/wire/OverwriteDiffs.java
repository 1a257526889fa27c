package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import ocbridge.common.agent.FileChanges;

/** OpenCode stores no diff for a call that writes over a whole file. This adds one, from the diff of the call's turn. */
public final class OverwriteDiffs {
    private static final int MAX_REMEMBERED = 500;
    private static final int MAX_DIFF = 20_000;
    private static final int CONTEXT_LINES = 3;
    /** Comparing costs up to the square of this. */
    private static final int MAX_LINES = 6000;

    private final Predicate<JsonNode> isPrompt;
    private final String partsField;
    /** By message and call. A transcript is read again and again while a turn runs. */
    private final Map<String, Optional<String>> diffs = new ConcurrentHashMap<>();

    public OverwriteDiffs(Predicate<JsonNode> isPrompt, String partsField) {
        this.isPrompt = isPrompt;
        this.partsField = partsField;
    }

    /**
     * Sets {@code metadata.diff}, as an edit has it, wherever the earlier text can be known.
     *
     * @param messages oldest first
     * @param turnDiff gives a prompt's diff, with each file whole
     */
    public void addTo(List<JsonNode> messages, String folder, Function<JsonNode, List<FileChanges.Change>> turnDiff) {
        TurnTexts texts = new TurnTexts(folder, List::of);
        boolean hasPrompt = false;
        for (int at = 0; at < messages.size(); at++) {
            JsonNode message = messages.get(at);
            if (isPrompt.test(message)) {
                texts = new TurnTexts(folder, () -> turnDiff.apply(message));
                hasPrompt = true;
            }
            // The turn's diff lags behind its latest steps, so a file that it lacks may still come.
            addTo(message, texts, hasPrompt && at + 2 < messages.size());
        }
    }

    private void addTo(JsonNode message, TurnTexts texts, boolean isSettled) {
        String id = message.path("id").asText(message.at("/info/id").asText());
        MessageParts.ofType(message.path(partsField), "tool")
                .filter(part -> part.at("/state/status").asText().equals("completed"))
                .forEachOrdered(part -> {
                    JsonNode input = part.at("/state/input");
                    if (ToolCalls.overwrites(part)) {
                        diffOf(id + " " + ToolCalls.idOf(part), input, texts, isSettled)
                                .ifPresent(diff ->
                                        part.withObject("/state/metadata").put("diff", diff));
                    }
                    texts.apply(input);
                });
    }

    private Optional<String> diffOf(String key, JsonNode input, TurnTexts texts, boolean isSettled) {
        Optional<String> remembered = diffs.get(key);
        if (remembered != null) {
            return remembered;
        }
        Optional<String> diff = texts.textBefore(input)
                .flatMap(before -> compare(
                        before.lines().toList(),
                        input.path("content").asText().lines().toList()));
        if (diff.isPresent() || isSettled) {
            if (diffs.size() >= MAX_REMEMBERED) {
                diffs.clear();
            }
            diffs.put(key, diff);
        }
        return diff;
    }

    private static Optional<String> compare(List<String> before, List<String> after) {
        if (before.size() + after.size() > MAX_LINES) {
            return Optional.empty();
        }
        List<String> lines =
                UnifiedDiffUtils.generateUnifiedDiff("", "", before, DiffUtils.diff(before, after), CONTEXT_LINES);
        return Optional.of(ToolCalls.beginning(String.join("\n", lines), MAX_DIFF));
    }
}
