package ocbridge.common.turn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import ocbridge.common.Core;
import ocbridge.common.CoreFixture;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.opencode.Attachment;
import ocbridge.common.opencode.MessageId;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.storage.DatabaseFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TurnsTest {
    private static final Session SESSION = new Session(new SessionId("ses_1"), "/workspace");

    @TempDir
    Path folder;

    private Core core;
    private ConversationId room;

    @BeforeEach
    void open() {
        core = CoreFixture.unstarted(DatabaseFile.open(folder), Map.of("MAX_QUEUE", "2"));
        room = room("!a");
    }

    @AfterEach
    void close() {
        core.database().close();
    }

    @Test
    void aBusyConversationRefusesAPromptAndHoldsUpNoOther() {
        Turn first = accept("1");
        assertThatThrownBy(() -> accept("2")).hasMessage("BUSY");
        assertThat(core.turns().pending(room)).containsExactly(first);
        assertThat(core.turns()
                        .accept(room("!b"), "2", "hello", Turns.WhenBusy.REJECT)
                        .state())
                .isEqualTo(Turn.State.QUEUED);
    }

    @Test
    void anAttachmentOutlivesARestartAndGoesWithItsPrompt() {
        byte[] data = new byte[5_000_000];
        new Random(1).nextBytes(data);
        List<Attachment> files = List.of(new Attachment("é.png", "image/png", data));
        Turn sent = core.turns().accept(room, "1", "look", files, Turns.WhenBusy.QUEUE);
        Turn dropped = core.turns().accept(room, "2", "look", files, Turns.WhenBusy.QUEUE);
        close();
        open();
        assertThat(core.turnStore().attachments(sent.id()).get(0).data()).isEqualTo(data);

        core.turnStore().markSubmitted(sent, SESSION, MessageId.generate());
        core.turnStore().confirm(sent);
        core.turns().stop(dropped);
        assertThat(core.database().count("FROM turn_attachment")).isZero();
    }

    @Test
    void theGuardOutlivesARestartAndEndsWithTheTurn() {
        Turn first = accept("1");
        close();
        open();
        assertThatThrownBy(() -> accept("2")).hasMessage("BUSY");
        core.turnStore().end(first, new Outcome.Done("hi"));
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
        core.turnStore().end(first, new Outcome.Done("hi"));
        assertThat(accept("1").id()).isEqualTo(first.id());
        assertThat(core.turns().pending(room)).isEmpty();
    }

    @Test
    void theQueueKeepsItsOrderUpToItsLimit() {
        List.of("1", "2", "3").forEach(this::queue);
        assertThatThrownBy(() -> queue("4")).hasMessage("QUEUE_FULL (2)");
        assertThat(core.turns().pending(room)).extracting(Turn::source).containsExactly("1", "2", "3");
    }

    @Test
    void theDatabaseRefusesASecondRunningTurn() {
        core.turnStore().markSubmitted(queue("1"), SESSION, MessageId.generate());
        Turn second = queue("2");
        assertThatThrownBy(() -> core.turnStore().markSubmitted(second, SESSION, MessageId.generate()))
                .hasMessageContaining("Unique index");
    }

    @Test
    void aStopEndsWaitingTurnsAndLetsANewPromptFollowTheRunningOne() {
        core.turnStore().markSubmitted(accept("running"), SESSION, MessageId.generate());
        Turn waiting = queue("waiting");
        core.turns().stop(room);
        accept("next");
        assertThat(core.turnStore().find(waiting.id()).map(Turn::state)).contains(Turn.State.STOPPED);
        assertThat(core.turnStore().unfinished(room)).extracting(Turn::source).containsExactly("running", "next");
    }

    @Test
    void aTurnKeepsItsFirstOutcome() {
        Turn turn = accept("1");
        core.turns().stop(turn);
        core.turnStore().end(turn, new Outcome.Done("late"));
        assertThat(core.turnStore().markSubmitted(turn, SESSION, MessageId.generate()))
                .isFalse();
        assertThat(core.turnStore().find(turn.id()).map(Turn::state)).contains(Turn.State.STOPPED);
    }

    @Test
    void onlyAWaitingPromptCanBeReworded() {
        Turn running = accept("running");
        core.turnStore().markSubmitted(running, SESSION, MessageId.generate());
        Turn waiting = queue("waiting");
        List.of("running", "waiting").forEach(source -> core.turns().reword(room, source, "edited"));
        assertThat(core.turnStore().prompt(running.id())).isEqualTo("hello");
        assertThat(core.turnStore().prompt(waiting.id())).isEqualTo("edited");
    }

    private ConversationId room(String address) {
        return core.conversations().open(Conversation.Kind.ROOM, address, "").id();
    }

    private Turn accept(String source) {
        return core.turns().accept(room, source, "hello", Turns.WhenBusy.REJECT);
    }

    private Turn queue(String source) {
        return core.turns().accept(room, source, "hello", Turns.WhenBusy.QUEUE);
    }

    @Test
    void filesOverTheTotalAreRefusedAndNothingIsStored() {
        Attachment file = new Attachment("log", "text/plain", new byte[4_900_000]);
        ConversationId conversation = core.conversations()
                .open(Conversation.Kind.CONSOLE, "files", "")
                .id();

        assertThatThrownBy(() -> core.turns()
                        .accept(conversation, "ten", "read", Collections.nCopies(10, file), Turns.WhenBusy.REJECT))
                .hasMessageContainingAll("TOO_LARGE", "15");

        assertThat(core.turnStore().unfinished(conversation)).isEmpty();
    }
}
