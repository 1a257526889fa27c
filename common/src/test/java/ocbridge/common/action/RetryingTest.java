package ocbridge.common.action;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import ocbridge.common.CoreFixture;
import ocbridge.common.ManualScheduler;
import ocbridge.common.TestDatabase;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.AttachmentStore;
import ocbridge.common.turn.FailedPrompt;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;
import ocbridge.common.turn.WhenBusy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetryingTest {
    private static final Failure DOWN = new Failure(Failure.Kind.UPSTREAM_DOWN, "connection refused");

    private Database database;
    private Actions actions;
    private TurnStore turns;
    private TurnLifecycle lifecycle;
    private Conversation room;

    @BeforeEach
    void open(@TempDir Path folder) {
        database = TestDatabase.open(folder);
        actions = CoreFixture.unstarted(database, Map.of()).actions();
        turns = new TurnStore(database, InstantSource.system());
        lifecycle = new TurnLifecycle(
                database,
                turns,
                new ConversationStore(database, InstantSource.system()),
                new Transports(),
                new ManualScheduler());
        room = actions.conversations().create(Conversation.Kind.ROOM, "!a", "", Choices.NONE);
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void aFailedPromptIsSentAgainWithItsFilesAndOnlyOnce() {
        Turn first = prompt(Actor.ADMIN, "look");
        assertThat(failed()).isEmpty();
        lifecycle.end(first, new Outcome.Failed(DOWN));
        assertThat(failed())
                .containsExactly(new FailedPrompt(first.id(), Turn.Task.PROMPT, "look", List.of("a.txt"), DOWN, false));

        Turn second = actions.retrying()
                .retry(room, first.id())
                .orElseThrow()
                .orElseThrow()
                .turn();
        assertThat(turns.prompt(second.id())).isEqualTo("look");
        assertThat(new AttachmentStore(database).of(second.id()))
                .singleElement()
                .matches(file -> file.data().length == 2);
        lifecycle.end(second, new Outcome.Done("seen"));

        assertThat(actions.retrying().retry(room, first.id())).isEmpty();
        assertThat(turns.anyUnfinished()).isFalse();
        assertNothingIsKept();
    }

    @Test
    void aRetryThatMeetsABusyConversationKeepsThePrompt() {
        Turn first = prompt(Actor.ADMIN, "first");
        lifecycle.end(first, new Outcome.Failed(DOWN));
        prompt(Actor.ADMIN, "second");

        assertThatThrownBy(() -> actions.retrying().retry(room, first.id())).hasMessage("BUSY");
        assertThat(failed()).extracting(FailedPrompt::prompt).containsExactly("first");
    }

    @Test
    void aPromptThatTheAgentHadIsOfferedUntilTheNextTurn() {
        Turn first = prompt(Actor.ADMIN, "first");
        turns.markSubmitted(first, new Session(new SessionId("ses_1"), "/workspace"), MessageId.generate());
        turns.confirm(first);
        lifecycle.end(first, new Outcome.Failed(new Failure(Failure.Kind.CUT_OFF)));
        assertThat(failed())
                .singleElement()
                .matches(kept -> kept.mayHaveRun() && kept.files().size() == 1);

        lifecycle.end(prompt(Actor.ADMIN, "second"), new Outcome.Done("fine"));
        assertNothingIsKept();
    }

    @Test
    void nothingIsKeptOfARoomsOwnPromptAStopADenialOrADiscardedOne() {
        lifecycle.end(prompt(Actor.matrixUser("@user:example.org"), "theirs"), new Outcome.Failed(DOWN));
        lifecycle.end(prompt(Actor.ADMIN, "stopped"), new Outcome.Stopped());
        lifecycle.end(prompt(Actor.ADMIN, "denied"), new Outcome.Failed(new Failure(Failure.Kind.TOOL_DENIED)));
        Turn discarded = prompt(Actor.ADMIN, "discarded");
        lifecycle.end(discarded, new Outcome.Failed(DOWN));
        actions.retrying().discard(room.id(), discarded.id());

        assertNothingIsKept();
    }

    @Test
    void aConversationKeepsItsLastTen() {
        for (int number = 1; number <= 12; number++) {
            lifecycle.end(prompt(Actor.ADMIN, "p" + number), new Outcome.Failed(DOWN));
        }

        assertThat(failed())
                .extracting(FailedPrompt::prompt)
                .hasSize(10)
                .startsWith("p3")
                .endsWith("p12");
        assertThat(database.count("FROM turn_attachment")).isEqualTo(10);
    }

    private void assertNothingIsKept() {
        assertThat(database.count("FROM turn_retry")).isZero();
        assertThat(database.count("FROM turn_attachment")).isZero();
    }

    private List<FailedPrompt> failed() {
        return actions.turns().failedPrompts(room.id());
    }

    private Turn prompt(Actor actor, String text) {
        List<Attachment> files = List.of(new Attachment("a.txt", "text/plain", "hi".getBytes(UTF_8)));
        return actions.prompting()
                .prompt(actor, room, UUID.randomUUID().toString(), text, files, WhenBusy.REJECT)
                .orElseThrow()
                .turn();
    }
}
