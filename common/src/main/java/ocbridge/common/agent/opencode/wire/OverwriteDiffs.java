package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ocbridge.common.agent.FileChanges;

/** OpenCode stores no diff for a call that writes over a whole file. This adds one, from the diff of the call's turn. */
public final class OverwriteDiffs {
    private static final int MAX_REMEMBERED = 500;
    private static final int MAX_STEPS = 500;
    private static final int MAX_DIFF = 20_000;
    private static final int CONTEXT_LINES = 3;
    /** Comparing costs up to the square of this. */
    private static final int MAX_LINES = 6000;

    private final Predicate<JsonNode> isPrompt;
    private final Predicate<JsonNode> separatesTurns;
    private final String partsField;
    /** By message and call. A transcript is read again and again while a turn runs. */
    private final Map<String, Optional<String>> diffs = new ConcurrentHashMap<>();

    /** @param separatesTurns whether the diff of what follows that message starts anew */
    public OverwriteDiffs(Predicate<JsonNode> isPrompt, Predicate<JsonNode> separatesTurns, String partsField) {
        this.isPrompt = isPrompt;
        this.separatesTurns = separatesTurns;
        this.partsField = partsField;
    }

    /**
     * Sets {@code metadata.diff}, as an edit has it, wherever the earlier text can be known.
     *
     * @param messages the latest, oldest first
     * @param newestFirst reads the session again, for when those begin in mid-turn
     * @param turnDiff gives a prompt's diff, with each file whole
     */
    public void addTo(
            List<JsonNode> messages,
            Supplier<Stream<JsonNode>> newestFirst,
            String folder,
            Function<JsonNode, List<FileChanges.Change>> turnDiff) {
        List<JsonNode> all = new ArrayList<>(messages);
        if (needsEarlierMessages(messages)) {
            all.addAll(0, turnBefore(messages.get(0), newestFirst.get()));
        }
        TurnTexts texts = new TurnTexts(folder);
        for (int at = 0; at < all.size(); at++) {
            JsonNode message = all.get(at);
            if (separatesTurns.test(message)) {
                texts = new TurnTexts(folder);
            }
            if (isPrompt.test(message)) {
                texts.startFrom(() -> turnDiff.apply(message));
            }
            // The turn's diff lags behind its latest steps, so a file that it lacks may still come.
            boolean isSettled = at + 2 < all.size();
            for (JsonNode call : completedCalls(message)) {
                JsonNode input = call.at("/state/input");
                if (ToolCalls.overwrites(call)) {
                    diffOf(keyOf(message, call), input, texts, isSettled)
                            .ifPresent(
                                    diff -> call.withObject("/state/metadata").put("diff", diff));
                }
                texts.apply(input);
            }
        }
    }

    private boolean needsEarlierMessages(List<JsonNode> messages) {
        return messages.stream()
                .takeWhile(separatesTurns.negate())
                .anyMatch(message -> completedCalls(message).stream()
                        .anyMatch(call -> ToolCalls.overwrites(call) && !diffs.containsKey(keyOf(message, call))));
    }

    /** From its turn's start up to that message. */
    private Deque<JsonNode> turnBefore(JsonNode message, Stream<JsonNode> newestFirst) {
        Deque<JsonNode> turn = new ArrayDeque<>();
        newestFirst
                .dropWhile(later -> !idOf(later).equals(idOf(message)))
                .skip(1)
                .limit(MAX_STEPS)
                .takeWhile(earlier -> turn.isEmpty() || !separatesTurns.test(turn.getFirst()))
                .forEachOrdered(turn::addFirst);
        return turn;
    }

    private List<JsonNode> completedCalls(JsonNode message) {
        return MessageParts.ofType(message.path(partsField), "tool")
                .filter(part -> part.at("/state/status").asText().equals("completed"))
                .toList();
    }

    private static String idOf(JsonNode message) {
        return message.path("id").asText(message.at("/info/id").asText());
    }

    private static String keyOf(JsonNode message, JsonNode call) {
        return idOf(message) + " " + ToolCalls.idOf(call);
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
