package ocbridge.common.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import ocbridge.common.CoreFixture;
import ocbridge.common.ManualScheduler;
import ocbridge.common.TestDatabase;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.AttachmentStore;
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

class PromptingTest {
    private static final Actor USER = Actor.matrixUser("@user:example.org");
    private static final Session SESSION = new Session(new SessionId("ses_1"), "/workspace");

    @TempDir
    Path folder;

    private Database database;
    private Actions actions;
    private ConversationStore conversations;
    private TurnStore turns;
    private TurnLifecycle lifecycle;
    private ConversationId room;

    @BeforeEach
    void open() {
        database = TestDatabase.open(folder);
        actions = CoreFixture.unstarted(database, Map.of("MAX_QUEUE", "2")).actions();
        conversations = new ConversationStore(database, InstantSource.system());
        turns = new TurnStore(database, InstantSource.system());
        lifecycle = new TurnLifecycle(database, turns, conversations, new Transports(), new ManualScheduler());
        room = room("!a");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void aBusyConversationRefusesAPromptAndHoldsUpNoOther() {
        Turn first = accept("1");
        assertThatThrownBy(() -> accept("2")).hasMessage("BUSY");
        assertThat(turns.pending(room)).containsExactly(first);
        assertThat(prompt(room("!b"), "2", "hello", WhenBusy.REJECT).state()).isEqualTo(Turn.State.QUEUED);
    }

    @Test
    void anAttachmentOutlivesARestartAndGoesWithItsPrompt() {
        byte[] data = new byte[5_000_000];
        new Random(1).nextBytes(data);
        List<Attachment> files = List.of(new Attachment("é.png", "image/png", data));
        Turn sent = prompt(room, "1", "look", files, WhenBusy.QUEUE);
        Turn dropped = prompt(room, "2", "look", files, WhenBusy.QUEUE);
        close();
        open();
        assertThat(new AttachmentStore(database).of(sent.id()).get(0).data()).isEqualTo(data);

        turns.markSubmitted(sent, SESSION, MessageId.generate());
        turns.confirm(sent);
        actions.stopping().stop(dropped.id());
        assertThat(database.count("FROM turn_attachment")).isZero();
    }

    @Test
    void theGuardOutlivesARestartAndEndsWithTheTurn() {
        Turn first = accept("1");
        close();
        open();
        assertThatThrownBy(() -> accept("2")).hasMessage("BUSY");
        lifecycle.end(first, new Outcome.Done("hi"));
        assertThat(accept("2").id()).isNotEqualTo(first.id());
    }

    @Test
    void ofPromptsThatComeAtOnceOnlyOneIsAccepted() {
        List<CompletableFuture<String>> tries = IntStream.range(0, 16)
                .mapToObj(n -> CompletableFuture.supplyAsync(
                                () -> accept("source" + n), task -> new Thread(task).start())
                        .handle((turn, refusal) ->
                                turn != null ? "accepted" : refusal.getCause().getMessage()))
                .toList();
        assertThat(tries.stream().map(CompletableFuture::join))
                .containsOnly("accepted", "BUSY")
                .containsOnlyOnce("accepted");
    }

    @Test
    void theSameSourceGivesTheSameTurnEvenAfterItsEnd() {
        Turn first = accept("1");
        assertThat(accept("1")).isEqualTo(first);
        lifecycle.end(first, new Outcome.Done("hi"));
        assertThat(accept("1").id()).isEqualTo(first.id());
        assertThat(turns.pending(room)).isEmpty();
    }

    @Test
    void theQueueKeepsItsOrderUpToItsLimit() {
        List.of("1", "2", "3").forEach(this::queue);
        assertThatThrownBy(() -> queue("4")).hasMessage("QUEUE_FULL (2)");
        assertThat(turns.pending(room)).extracting(Turn::source).containsExactly("1", "2", "3");
    }

    @Test
    void theDatabaseRefusesASecondRunningTurn() {
        turns.markSubmitted(queue("1"), SESSION, MessageId.generate());
        Turn second = queue("2");
        assertThatThrownBy(() -> turns.markSubmitted(second, SESSION, MessageId.generate()))
                .hasMessageFindingMatch("Unique index|unique constraint");
    }

    @Test
    void aStopEndsWaitingTurnsAndLetsANewPromptFollowTheRunningOne() {
        turns.markSubmitted(accept("running"), SESSION, MessageId.generate());
        Turn waiting = queue("waiting");
        assertThat(actions.stopping().stop(USER, conversations.get(room)))
                .isEqualTo(new Stopping.Result.Turns(true, 1));
        accept("next");
        assertThat(turns.find(waiting.id()).map(Turn::state)).contains(Turn.State.STOPPED);
        assertThat(turns.unfinished(room)).extracting(Turn::source).containsExactly("running", "next");
    }

    @Test
    void aTurnKeepsItsFirstOutcome() {
        Turn turn = accept("1");
        actions.stopping().stop(turn.id());
        lifecycle.end(turn, new Outcome.Done("late"));
        assertThat(turns.markSubmitted(turn, SESSION, MessageId.generate())).isFalse();
        assertThat(turns.find(turn.id()).map(Turn::state)).contains(Turn.State.STOPPED);
    }

    @Test
    void onlyAWaitingPromptCanBeReworded() {
        Turn running = accept("running");
        turns.markSubmitted(running, SESSION, MessageId.generate());
        Turn waiting = queue("waiting");
        List.of(running, waiting).forEach(turn -> actions.prompting().reword(turn.id(), "edited"));
        assertThat(turns.prompt(running.id())).isEqualTo("hello");
        assertThat(turns.prompt(waiting.id())).isEqualTo("edited");
    }

    private ConversationId room(String address) {
        return conversations.open(Conversation.Kind.ROOM, address, "").id();
    }

    private Turn accept(String source) {
        return prompt(room, source, "hello", WhenBusy.REJECT);
    }

    private Turn queue(String source) {
        return prompt(room, source, "hello", WhenBusy.QUEUE);
    }

    @Test
    void filesOverTheTotalAreRefusedAndNothingIsStored() {
        Attachment file = new Attachment("log", "text/plain", new byte[4_900_000]);
        ConversationId conversation =
                conversations.open(Conversation.Kind.ROOM, "files", "").id();

        assertThatThrownBy(() -> prompt(conversation, "ten", "read", Collections.nCopies(10, file), WhenBusy.REJECT))
                .hasMessageContainingAll("TOO_LARGE", "15");

        assertThat(turns.unfinished(conversation)).isEmpty();
    }

    @Test
    void eachTurnRecordsWhoPrompted() {
        accept("1");
        actions.prompting().prompt(Actor.ADMIN, conversations.get(room), "2", "hello", List.of(), WhenBusy.QUEUE);

        assertThat(actions.table().details(room).orElseThrow().turns())
                .extracting(SessionTable.PastTurn::promptedBy)
                .containsExactly("admin", "@user:example.org");
    }

    @Test
    void theAdminIsHeldToEachConversationsOwnRules() {
        Prompting prompting = actions.prompting();
        Conversation turtle =
                actions.conversations().create(Conversation.Kind.TURTLE, "t", "token 1", "", Choices.NONE, SESSION);
        List<Attachment> file = List.of(new Attachment("a", "text/plain", new byte[1]));
        AgentCommands.AgentCommand unasked = new AgentCommands.AgentCommand("deploy", true, List.of());

        assertThat(prompting.prompt(Actor.ADMIN, turtle, "1", "hi", file, WhenBusy.REJECT))
                .isEqualTo(PromptResult.Refused.FILES_NOT_ALLOWED);
        assertThat(prompting.run(Actor.ADMIN, turtle, "2", unasked, "")).isEqualTo(PromptResult.Refused.RUNS_UNASKED);
        assertThat(promptAsAdmin(Conversation.Kind.TURTLE)).isEqualTo(PromptResult.Refused.SESSION_RESET);
        assertThat(promptAsAdmin(Conversation.Kind.AWAY)).isEqualTo(PromptResult.Refused.UNATTENDED);
        assertThat(promptAsAdmin(Conversation.Kind.CONSOLE)).isEqualTo(PromptResult.Refused.TRANSPORT_OFF);
        assertThat(turns.anyUnfinished()).isFalse();
    }

    private PromptResult promptAsAdmin(Conversation.Kind kind) {
        return actions.prompting()
                .prompt(
                        Actor.ADMIN,
                        actions.conversations().create(kind, "new", "", Choices.NONE),
                        "1",
                        "hi",
                        List.of(),
                        WhenBusy.REJECT);
    }

    private Turn prompt(ConversationId conversation, String source, String text, WhenBusy whenBusy) {
        return prompt(conversation, source, text, List.of(), whenBusy);
    }

    private Turn prompt(
            ConversationId conversation, String source, String text, List<Attachment> files, WhenBusy whenBusy) {
        return actions.prompting()
                .prompt(USER, conversations.get(conversation), source, text, files, whenBusy)
                .orElseThrow()
                .turn();
    }
}
