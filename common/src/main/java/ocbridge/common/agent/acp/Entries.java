package ocbridge.common.agent.acp;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.InlineReasoning;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.Usage;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.failure.Failure;

/** Reads a turn's entries, whose texts may hold reasoning between tags. */
final class Entries {
    private Entries() {}

    static Reply reply(Journal.StoredTurn turn) {
        List<String> texts = only(Transcript.Text.class, turn.entries())
                .map(Transcript.Text::markdown)
                .toList();
        String answer = texts.stream()
                .map(text -> InlineReasoning.split(text).answer().strip())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n\n"));
        // A model that only reasoned has often answered there.
        boolean onlyReasoned = answer.isEmpty() && turn.verdict() == Reply.Stage.ANSWERED;
        Usage parts = new Usage(
                0,
                0,
                (int) only(Transcript.Reasoning.class, turn.entries()).count(),
                (int) only(Transcript.ToolCall.class, turn.entries()).count(),
                null);
        return new Reply(
                turn.verdict(),
                onlyReasoned ? String.join("\n\n", texts) : answer,
                turn.usage().plus(parts),
                turn.message(),
                0);
    }

    /** A text that is still growing is left out: readers add it from the stream. */
    static List<Transcript.Entry> shown(Journal.StoredTurn turn) {
        List<Transcript.Entry> entries = turn.entries();
        boolean isGrowing =
                turn.verdict() == Reply.Stage.OPEN && entries.get(entries.size() - 1) instanceof Transcript.Text;
        return Stream.concat(
                        entries.stream()
                                .limit(entries.size() - (isGrowing ? 1L : 0L))
                                .flatMap(Entries::split),
                        cause(turn))
                .toList();
    }

    /** The model's error, or how the agent died. */
    private static Stream<Transcript.Entry> cause(Journal.StoredTurn turn) {
        return turn.verdict() instanceof Reply.Failed failed
                        && !failed.failure().detail().isEmpty()
                ? Stream.of(new Transcript.Note(
                        turn.message().value() + "-failure", failed.failure().detail()))
                : Stream.empty();
    }

    static boolean wasCutOff(Journal.StoredTurn turn) {
        return turn.verdict() instanceof Reply.Failed failed && failed.failure().kind() == Failure.Kind.CUT_OFF;
    }

    static String promptText(Journal.StoredTurn turn) {
        return ((Transcript.Prompt) turn.entries().get(0)).text();
    }

    private static Stream<Transcript.Entry> split(Transcript.Entry entry) {
        if (!(entry instanceof Transcript.Text text)) {
            return Stream.of(entry);
        }
        InlineReasoning parts = InlineReasoning.split(text.markdown());
        Stream.Builder<Transcript.Entry> entries = Stream.builder();
        if (!parts.reasoning().isBlank()) {
            entries.add(new Transcript.Reasoning(text.id() + "-reasoning", parts.reasoning()));
        }
        if (!parts.answer().isBlank()) {
            entries.add(new Transcript.Text(text.id(), parts.answer()));
        }
        return entries.build();
    }

    static <T extends Transcript.Entry> Stream<T> only(Class<T> type, List<Transcript.Entry> entries) {
        return entries.stream().filter(type::isInstance).map(type::cast);
    }
}
