package ocbridge.console.chat;

import static ocbridge.common.turn.Turn.State.DONE;
import static ocbridge.common.turn.Turn.State.FAILED;
import static ocbridge.common.turn.Turn.State.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Transcript;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import org.junit.jupiter.api.Test;

class TurnMarksTest {
    private static final Session SESSION = new Session(new SessionId("session"), "/project");

    @Test
    void aStoppedTurnAndAFailedCommandStayMarkedAfterLaterTurns() {
        Turn stopped = turn(1, Turn.Task.PROMPT, STOPPED, null);
        Turn command = turn(2, Turn.Task.COMMAND, FAILED, null);

        assertThat(badEnds(List.of(turn(3, Turn.Task.PROMPT, DONE, null), command, stopped), "1", "unknown", "3"))
                .isEqualTo(Map.of(2, stopped, 4, command));
    }

    @Test
    void aTurnAndItsSteerAreMarkedOnce() {
        Turn steer = turn(2, Turn.Task.PROMPT, STOPPED, new TurnId(1));

        assertThat(badEnds(List.of(steer, turn(1, Turn.Task.PROMPT, STOPPED, null)), "1", "2"))
                .isEqualTo(Map.of(4, steer));
    }

    @Test
    void ofTheTurnsWhoseMessagesAreNotShownOnlyTheLastIsMarked() {
        Turn last = turn(3, Turn.Task.PROMPT, FAILED, null);
        List<Turn> turns =
                List.of(last, turn(2, Turn.Task.PROMPT, DONE, null), turn(1, Turn.Task.PROMPT, FAILED, null));

        assertThat(badEnds(turns, "2")).isEqualTo(Map.of(2, last));
        assertThat(badEnds(turns)).isEqualTo(Map.of(0, last));
    }

    /** Each prompt has one answer. */
    private static Map<Integer, Turn> badEnds(List<Turn> newestFirst, String... prompts) {
        List<Transcript.Entry> entries = Stream.of(prompts)
                .flatMap(id -> Stream.<Transcript.Entry>of(
                        new Transcript.Prompt(id, "prompt", List.of()), new Transcript.Text(id + "-answer", "answer")))
                .toList();
        return TurnMarks.of(entries, newestFirst, SESSION).badEnds();
    }

    private static Turn turn(long id, Turn.Task task, Turn.State state, TurnId corrects) {
        Instant start = Instant.ofEpochSecond(id);
        return new Turn(
                new TurnId(id),
                new ConversationId(1),
                Conversation.Kind.CONSOLE,
                "source",
                task,
                state,
                new MessageId(Long.toString(id)),
                SESSION,
                true,
                false,
                false,
                start,
                start,
                start.plusSeconds(10),
                null,
                0,
                null,
                corrects);
    }
}
