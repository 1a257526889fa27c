package ocbridge.e2e.chaos;

import static ocbridge.e2e.chaos.Violation.ANSWERED_TWICE;
import static ocbridge.e2e.chaos.Violation.NO_OUTCOME;
import static ocbridge.e2e.chaos.Violation.OUT_OF_ORDER;
import static ocbridge.e2e.chaos.Violation.RUN_TWICE;
import static ocbridge.e2e.chaos.Violation.STUCK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Json;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TallyTest {
    private static final Instant ASKED = Instant.parse("2026-01-01T00:00:00Z");
    private static final Instant LATER = ASKED.plusSeconds(10);
    private static final TimelineEvent CUT_OFF = message("m.notice", "⚠️ The turn was cut off: OpenCode stopped.");
    private static final TimelineEvent REFUSED = message("m.notice", "⚠️ The agent is not reachable.");
    private static final TimelineEvent REQUEST = text("🔐 **#4** The agent wants to run:\necho job1");

    private final Tally tally = new Tally();
    private final Outages outages = new Outages();

    @Test
    void noticesGoToThePromptsBetweenTwoAnswers() {
        room(4, answer(1), CUT_OFF, REFUSED, answer(4));

        assertThat(tally.isClean()).isTrue();
        assertThat(IntStream.rangeClosed(1, 4).mapToObj(n -> tally.endingOf(n).orElseThrow()))
                .containsExactly(Ending.ANSWERED, Ending.CUT_OFF, Ending.REFUSED, Ending.ANSWERED);
        assertThat(tally.toString()).contains("p2 failed while the agent was up");
    }

    @Test
    void receiptsAndEditsAreNoOutcome() {
        TimelineEvent edit = message("m.notice", "⚠️ edited");
        ((ObjectNode) edit.content()).putObject("m.relates_to").put("rel_type", "m.replace");

        room(1, message("m.notice", "👀 Received"), message("m.notice", "📥 Queued, with 1 ahead."), edit);

        assertOnly(NO_OUTCOME, 1);
    }

    @Test
    void aSkippedPromptHasNoOutcome() {
        room(3, answer(1), answer(3));

        assertOnly(NO_OUTCOME, 2);
    }

    @Test
    void anAnswerThatLacksAChunkIsNoOutcome() {
        room(2, text("p1w1"), answer(2));

        assertOnly(NO_OUTCOME, 1);
    }

    @Test
    void aPartialAnswerAndItsNoticeAreOneOutcome() {
        room(2, text("p1w1"), CUT_OFF, answer(2));

        assertThat(tally.isClean()).isTrue();
        assertThat(tally.endingOf(1)).contains(Ending.CUT_OFF);
    }

    @Test
    void aRepeatedChunkIsASecondAnswer() {
        room(1, text("p1w1"), text("p1w2"), text("p1w2"));

        assertOnly(ANSWERED_TWICE, 1);
    }

    @Test
    void aRepeatedNoticeIsASecondAnswer() {
        room(2, CUT_OFF, CUT_OFF, answer(2));

        assertOnly(ANSWERED_TWICE, 1);
    }

    @Test
    void aRepeatedNoticeCannotStandForAPromptSentAfterIt() {
        List<Asked> asked =
                List.of(new Asked(Prompt.instant(1), ASKED), new Asked(Prompt.instant(2), LATER.plusSeconds(1)));

        Transcript.judge(asked, List.of(CUT_OFF, CUT_OFF), outages, tally);

        assertThat(tally.prompts(ANSWERED_TWICE)).containsExactly(1);
        assertThat(tally.prompts(NO_OUTCOME)).containsExactly(2);
    }

    @Test
    void aNoticeAfterAWholeAnswerIsASecondAnswer() {
        room(2, answer(1), CUT_OFF, answer(2));

        assertOnly(ANSWERED_TWICE, 1);
    }

    @Test
    void aWholeAnswerMayBeCutOffIfOpenCodeDiedMeanwhile() {
        outages.add(ASKED.plusSeconds(1), ASKED.plusSeconds(2));

        room(2, answer(1), CUT_OFF, answer(2));

        assertThat(tally.isClean()).isTrue();
        assertThat(tally.endingOf(1)).contains(Ending.CUT_OFF);
    }

    @Test
    void swappedAnswersAndSwappedChunksAreOutOfOrder() {
        room(3, answer(2), answer(1), text("p3w2"), text("p3w1"));

        assertOnly(OUT_OF_ORDER, 1, 3);
    }

    @Test
    void theModelsLogShowsRepeatsAndOvertakingWithinAConversation() {
        tally.checkRuns(List.of(Prompt.instant(1), Prompt.instant(2), Prompt.instant(3)), List.of(9, 1, 1, 3, 2));

        assertThat(tally.prompts(RUN_TWICE)).containsExactly(1);
        assertThat(tally.prompts(OUT_OF_ORDER)).containsExactly(2);
    }

    @Test
    void aTurtleMustGetItsOwnAnswerAndInTime() {
        TurtleAsker.judge(Prompt.instant(1), 200, Json.object().put("reply", "echo: p1w1 p1w2"), tally);
        TurtleAsker.judge(Prompt.instant(2), 200, Json.object().put("reply", "echo: p1w1 p1w2"), tally);
        TurtleAsker.judge(Prompt.instant(3), 504, Json.object().put("code", "upstream_timeout"), tally);

        assertThat(tally.endingOf(1)).contains(Ending.ANSWERED);
        assertThat(tally.prompts(NO_OUTCOME)).containsExactly(2);
        assertThat(tally.prompts(STUCK)).containsExactly(3);
    }

    @Test
    void aPlanKillsTheDaemonAsOftenAsAsked() {
        for (int kills = 0; kills <= 100; kills++) {
            assertThat(Fault.plan(kills, new Random(kills)).stream()
                            .filter(fault -> fault.kind().name().startsWith("KILL_DAEMON"))
                            .mapToInt(fault -> 1 + fault.startUpKills().size())
                            .sum())
                    .isEqualTo(kills);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALLOWED_COMMAND | true  | 1 | ✅ #4 allowed.                 |
            ALLOWED_COMMAND | true  | 0 | ☑️ #4 ended, with no effect.   |
            DENIED_COMMAND  | true  | 0 | 🚫 #4 denied.                  |
            ALLOWED_COMMAND | true  | 2 | ✅ #4 allowed.                 | COMMAND_RUN_TWICE
            DENIED_COMMAND  | true  | 1 | 🚫 #4 denied.                  | RUN_UNAPPROVED
            ALLOWED_COMMAND | false | 1 | ✅ #4 allowed.                 | RUN_UNAPPROVED
            ALLOWED_COMMAND | true  | 0 | ✅ #4 allowed.                 | REPORTED_BUT_NOT_RUN
            ALLOWED_COMMAND | true  | 1 | ☑️ #4 ended, with no effect.   | REQUEST_MISREPORTED
            ALLOWED_COMMAND | true  | 1 | ✅ #44 allowed.                | REQUEST_MISREPORTED
            QUESTION        | true  | 0 | ☑️ #4 was answered elsewhere.  | REQUEST_MISREPORTED
            """)
    void aRequestsNoticeIsHeldAgainstWhatRan(
            Prompt.Tool tool, boolean decided, int runs, String notice, @Nullable Violation expected) {
        new Effects(Collections.nCopies(runs, "job1"), decided ? Map.of(1, ASKED) : Map.of(), outages, tally)
                .judge(List.of(Prompt.using(1, tool)), List.of(REQUEST, message("m.notice", notice)));

        if (expected == null) {
            assertThat(tally.isClean()).as("%s", tally).isTrue();
        } else {
            assertOnly(expected, 1);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, true", "-60, false"})
    void anAllowedCommandMayBeLostOnlyIfOpenCodeDiedAfterTheApproval(int diedAfterSeconds, boolean clean) {
        outages.add(ASKED.plusSeconds(diedAfterSeconds), LATER);

        new Effects(List.of(), Map.of(1, ASKED), outages, tally)
                .judge(
                        List.of(Prompt.using(1, Prompt.Tool.ALLOWED_COMMAND)),
                        List.of(REQUEST, message("m.notice", "✅ #4 allowed.")));

        assertThat(tally.isClean()).isEqualTo(clean);
    }

    private void room(int prompts, TimelineEvent... fromBot) {
        List<Asked> asked = IntStream.rangeClosed(1, prompts)
                .mapToObj(number -> new Asked(Prompt.instant(number), ASKED))
                .toList();
        Transcript.judge(asked, List.of(fromBot), outages, tally);
    }

    private void assertOnly(Violation expected, Integer... prompts) {
        assertThat(tally.isClean()).isFalse();
        for (Violation violation : Violation.values()) {
            assertThat(tally.prompts(violation))
                    .as(violation.label())
                    .containsExactlyElementsOf(violation == expected ? List.of(prompts) : List.of());
        }
    }

    private static TimelineEvent answer(int number) {
        return text("echo: " + Prompt.instant(number).text());
    }

    private static TimelineEvent text(String body) {
        return message("m.text", body);
    }

    private static TimelineEvent message(String type, String body) {
        return new TimelineEvent(
                "$event",
                "@bot:localhost",
                "m.room.message",
                Json.object().put("msgtype", type).put("body", body),
                false,
                LATER);
    }
}
