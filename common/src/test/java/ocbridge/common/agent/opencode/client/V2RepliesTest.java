package ocbridge.common.agent.opencode.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.agent.Usage;
import ocbridge.common.failure.Failure;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class V2RepliesTest {
    @AutoClose
    private final Replay replay = new Replay("v2");

    @Test
    void readsAPlainReplyAndItsCost() {
        Reply reply = replay.read("plain");
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(reply.text()).isEqualTo("echo: été");
        assertThat(reply.usage()).isEqualTo(new Usage(120, 0.00014, 0, 0, new ModelRef("scripted", "echo")));
    }

    @Test
    void keepsTheTextOnBothSidesOfAToolCall() {
        Reply reply = replay.read("tool");
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(reply.text())
                .isEqualToIgnoringNewLines("Running it.tool said: hi")
                .contains("it.\n\ntool");
        assertThat(reply.usage().toolParts()).isOne();
        assertThat(reply.usage().tokens()).isEqualTo(240);
        assertThat(reply.backgroundJobs()).isZero();
    }

    @Test
    void countsReasoningAndLeavesItOut() {
        Reply reply = replay.read("reasoning");
        assertThat(reply.text()).isEqualTo("thought about it");
        assertThat(reply.usage().reasoningParts()).isOne();
    }

    @Test
    void findsItsOwnAnswerSeveralPagesBack() {
        assertThat(replay.read("pages").text()).isEqualTo("echo: first");
    }

    @Test
    void aBadModelFailsAndNeverGivesThePreviousAnswer() {
        Reply reply = replay.read("bad-model");
        assertThat(reply.verdict())
                .isEqualTo(new Reply.Failed(Failure.Kind.AGENT_FAILED, "Model unavailable: scripted/missing"));
        assertThat(reply.text()).isEmpty();
    }

    @Test
    void aPromptThatNeverArrivedIsUnseenAndNeverGivesThePreviousAnswer() {
        Reply reply = replay.read("unseen");
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.UNSEEN);
        assertThat(reply.text()).isEmpty();
    }

    @Test
    void aProviderErrorGivesItsStatusAndMessageButNotItsBody() {
        assertThat(replay.read("provider-401").verdict())
                .isEqualTo(new Reply.Failed(Failure.Kind.AGENT_FAILED, "HTTP 401, scripted failure 401"));
    }

    @Test
    void anEmptyAnswerHasEndedWithNoText() {
        Reply reply = replay.read("empty");
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(reply.text()).isEmpty();
    }

    @Test
    void anInterruptedTurnKeepsWhatWasStreamed() {
        Reply reply = replay.read("interrupted");
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.INTERRUPTED);
        assertThat(reply.text()).startsWith("word1 word2");
    }

    @Test
    void aRejectedPermissionEndsTheTurnAsDenied() {
        Reply reply = replay.read("rejected");
        assertThat(reply.verdict()).isEqualTo(new Reply.Failed(Failure.Kind.TOOL_DENIED, ""));
        assertThat(reply.text()).isEqualTo("Running it.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"running", "waiting"})
    void aPromptThatRunsOrWaitsIsOpen(String recording) {
        assertThat(replay.read(recording).verdict()).isEqualTo(Reply.Stage.OPEN);
    }

    @Test
    void afterAKillTheTurnIsInactiveWithNoOutcome() {
        Reply reply = replay.read("killed");
        assertThat(replay.client.activeSessions(Set.of("/workspace"))).isEmpty();
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.OPEN);
        assertThat(reply.text()).isEmpty();
    }

    @Test
    void theSuccessThatARepeatAppendsAfterAKillIsNotBelieved() {
        assertThat(replay.read("killed-then-repeated").verdict()).isEqualTo(new Reply.Failed(Failure.Kind.CUT_OFF, ""));
    }

    @Test
    void theEndOfABackgroundJobIsATurnOfItsOwn() {
        Replay.Recorded turn = replay.play("background");
        Reply prompted = replay.client.read(turn.session(), turn.prompt());
        assertThat(prompted.text()).contains("moved to the background").doesNotContain("built");
        assertThat(prompted.backgroundJobs()).isOne();

        Unprompted opener =
                replay.client.require(BackgroundTurns.class).findUnprompted(turn.session(), prompted.lastMessage());
        assertThat(opener.found()).isTrue();
        Reply unprompted = replay.client.read(turn.session(), opener.mark());
        assertThat(unprompted.verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(unprompted.text()).contains("\nbuilt\n").doesNotContain("moved to the background");
        assertThat(unprompted.backgroundJobs()).isEqualTo(-1);
        assertThat(replay.client
                        .require(BackgroundTurns.class)
                        .findUnprompted(turn.session(), unprompted.lastMessage()))
                .isEqualTo(new Unprompted(false, unprompted.lastMessage()));
    }

    @Test
    void aLaterPromptIsFoundWithItsText() {
        Replay.Recorded turn = replay.play("pages");
        assertThat(replay.client.require(BackgroundTurns.class).findUnprompted(turn.session(), turn.prompt()))
                .satisfies(later -> {
                    assertThat(later.found()).isTrue();
                    assertThat(later.prompt()).isNotBlank();
                });
    }
}
