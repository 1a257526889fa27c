package ocbridge.console.chat;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.Transcript;
import ocbridge.common.turn.Turn;
import org.jspecify.annotations.Nullable;

/**
 * Where our turns lie among the agent's entries. The agent does not record who prompted, nor that a turn was stopped or cut.
 *
 * @param prompts the turn of each prompt, by the index of its entry
 * @param badEnds the turns that were stopped or failed, by the index of the entry that follows them
 */
record TurnMarks(Map<Integer, Turn> prompts, Map<Integer, Turn> badEnds) {
    /** @param turns newest first */
    static TurnMarks of(List<Transcript.Entry> entries, List<Turn> turns, @Nullable Session session) {
        Map<String, Integer> indexes = new HashMap<>();
        for (int at = 0; at < entries.size(); at++) {
            if (entries.get(at) instanceof Transcript.Prompt prompt) {
                indexes.put(prompt.id(), at);
            }
        }
        Set<String> claimed = turns.stream().map(turn -> turn.message().value()).collect(Collectors.toSet());
        TurnMarks marks = new TurnMarks(new HashMap<>(), new HashMap<>());
        int laterStart = entries.size();
        Turn later = null;
        for (Turn turn : turns) {
            if (session == null || !session.equals(turn.session())) {
                continue;
            }
            int start = indexes.getOrDefault(turn.message().value(), -1);
            // A command is sent with no id, so its prompt is the one before the next turn's, unless another turn has
            // it.
            if (turn.task() == Turn.Task.COMMAND && turn.confirmed()) {
                int previous = previousPrompt(entries, laterStart);
                start = previous < 0 || claimed.contains(entries.get(previous).id()) ? -1 : previous;
            }
            if (start >= 0) {
                marks.prompts().put(start, turn);
                if (later == null || !joined(later, turn)) {
                    marks.addIfBad(nextPrompt(entries, start), turn);
                }
                laterStart = start;
                later = turn;
            } else if (laterStart > 0 && (turn.task() == Turn.Task.COMPACT || turn.isUnprompted())) {
                marks.addIfBad(laterStart, turn);
            }
        }
        // The last turn may have left no message, or the agent may be unable to show it.
        if (turns.stream().allMatch(Turn::isFinished)) {
            turns.stream()
                    .max(Comparator.comparing(turn -> Objects.requireNonNull(turn.endedAt())))
                    .filter(last -> !marks.prompts().containsValue(last)
                            && !marks.badEnds().containsValue(last))
                    .ifPresent(last -> marks.addIfBad(entries.size(), last));
        }
        return marks;
    }

    private void addIfBad(int end, Turn turn) {
        if (turn.state() == Turn.State.FAILED || turn.state() == Turn.State.STOPPED) {
            badEnds.putIfAbsent(end, turn);
        }
    }

    /** A steer shares the outcome of the turn that it joined, which is then marked once, after both. */
    private static boolean joined(Turn steer, Turn turn) {
        Instant end = turn.endedAt();
        return steer.corrects() != null
                && steer.state() == turn.state()
                && end != null
                && steer.startedAt().isBefore(end);
    }

    private static int previousPrompt(List<Transcript.Entry> entries, int before) {
        int at = before - 1;
        while (at >= 0 && !(entries.get(at) instanceof Transcript.Prompt)) {
            at--;
        }
        return at;
    }

    private static int nextPrompt(List<Transcript.Entry> entries, int after) {
        int at = after + 1;
        while (at < entries.size() && !(entries.get(at) instanceof Transcript.Prompt)) {
            at++;
        }
        return at;
    }
}
