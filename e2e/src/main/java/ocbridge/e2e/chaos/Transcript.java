package ocbridge.e2e.chaos;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import ocbridge.e2e.matrix.TimelineEvent;

/**
 * Gives each of the bot's messages in a room to a prompt. An answer names its own. A failure notice names none, but a
 * room's outcomes come in the order of its prompts: the notices between two answers belong to the prompts between
 * those two. Too many or too few is a violation, though it may be laid on a neighbour of the prompt at fault.
 */
final class Transcript {
    /** Receipts and other progress start otherwise. */
    private static final List<String> FAILURE_SIGNS = List.of("⚠", "🔒", "🛑", "⏳");

    private final NavigableMap<Integer, Asked> asked = new TreeMap<>();
    private final Outages outages;
    private final Tally tally;
    private final Map<Integer, Set<Integer>> wordsHeard = new HashMap<>();
    private final Deque<TimelineEvent> notices = new ArrayDeque<>();
    private Prompt.Word latest = new Prompt.Word(0, 0);
    private Instant latestAt = Instant.EPOCH;

    private Transcript(List<Asked> prompts, Outages outages, Tally tally) {
        prompts.forEach(prompt -> asked.put(prompt.number(), prompt));
        this.outages = outages;
        this.tally = tally;
    }

    /** The prompts' numbers rise in the order in which they were sent. */
    static void judge(List<Asked> prompts, List<TimelineEvent> fromBot, Outages outages, Tally tally) {
        Transcript transcript = new Transcript(prompts, outages, tally);
        fromBot.forEach(transcript::read);
        transcript.shareNoticesBefore(Integer.MAX_VALUE);
        prompts.forEach(transcript::conclude);
    }

    private void read(TimelineEvent event) {
        if (event.isEdit()) {
            return;
        }
        if (event.isUndecrypted()) {
            tally.remark("cannot decrypt " + event.id() + ": " + event.content());
        } else if (event.isText()) {
            Prompt.wordsIn(event.body()).forEach(word -> hear(word, event));
        } else if (event.isNotice() && FAILURE_SIGNS.stream().anyMatch(event.body()::startsWith)) {
            notices.add(event);
        }
    }

    private void hear(Prompt.Word word, TimelineEvent event) {
        int prompt = word.prompt();
        if (!asked.containsKey(prompt)) {
            tally.violated(prompt, Violation.ANSWERED_TWICE, "answered in another room, by " + describe(event));
        } else if (!wordsHeard
                .computeIfAbsent(prompt, unheard -> new HashSet<>())
                .add(word.place())) {
            tally.violated(prompt, Violation.ANSWERED_TWICE, "repeated by " + describe(event));
        } else if (prompt < latest.prompt() || (prompt == latest.prompt() && word.place() < latest.place())) {
            tally.violated(prompt, Violation.OUT_OF_ORDER, "overtaken: " + describe(event));
        } else {
            if (prompt > latest.prompt()) {
                shareNoticesBefore(prompt);
            }
            latest = word;
            latestAt = event.at();
        }
    }

    private void shareNoticesBefore(int nextAnswered) {
        Deque<Asked> owed = new ArrayDeque<>(
                asked.subMap(latest.prompt(), false, nextAnswered, false).values());
        Asked answered = asked.get(latest.prompt());
        if (answered != null && (!isWhole(answered) || wasCutOffAtItsLastWord(answered, owed.size()))) {
            owed.addFirst(answered);
        }
        int blamed = answered == null ? asked.firstKey() : answered.number();
        for (TimelineEvent notice = notices.poll(); notice != null; notice = notices.poll()) {
            if (owed.isEmpty()
                    || notice.at().toEpochMilli() < owed.getFirst().at().toEpochMilli()) {
                tally.violated(blamed, Violation.ANSWERED_TWICE, "one outcome too many: " + describe(notice));
            } else {
                blamed = owed.getFirst().number();
                fail(owed.removeFirst(), notice);
            }
        }
    }

    /** OpenCode can die with all the text stored and the turn not yet ended. The room then gets text and notice. */
    private boolean wasCutOffAtItsLastWord(Asked answered, int unanswered) {
        return notices.size() > unanswered
                && endingOf(notices.getFirst()) == Ending.CUT_OFF
                && outages.anyBetween(answered.at(), latestAt);
    }

    private void fail(Asked prompt, TimelineEvent notice) {
        boolean denied = prompt.prompt().tool() == Prompt.Tool.DENIED_COMMAND
                && notice.body().contains("was denied");
        Ending ending = denied ? Ending.DENIED : endingOf(notice);
        tally.ended(prompt.number(), ending);
        if (ending == Ending.FAILED) {
            tally.remark("p" + prompt.number() + " failed: " + describe(notice));
        } else if (!denied && !outages.anyBetween(prompt.at(), notice.at())) {
            tally.remark("p" + prompt.number() + " failed while the agent was up: " + describe(notice));
        }
    }

    private void conclude(Asked prompt) {
        if (tally.endingOf(prompt.number()).isPresent()) {
            return;
        }
        if (isWhole(prompt)) {
            tally.ended(prompt.number(), Ending.ANSWERED);
        } else {
            tally.violated(
                    prompt.number(),
                    Violation.NO_OUTCOME,
                    "asked at %s; %d of %d words came, and no notice"
                            .formatted(
                                    prompt.at(),
                                    countHeard(prompt),
                                    prompt.prompt().length()));
        }
    }

    private boolean isWhole(Asked prompt) {
        return countHeard(prompt) == prompt.prompt().length();
    }

    private int countHeard(Asked prompt) {
        return wordsHeard.getOrDefault(prompt.number(), Set.of()).size();
    }

    private static Ending endingOf(TimelineEvent notice) {
        if (notice.body().contains("cut off")) {
            return Ending.CUT_OFF;
        }
        return notice.body().contains("not reachable") ? Ending.REFUSED : Ending.FAILED;
    }

    private static String describe(TimelineEvent event) {
        return "%s at %s: %.90s".formatted(event.id(), event.at(), event.body());
    }
}
