package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.rig.Wait;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoomCommandsIT {
    private final String roomName = unique("room");
    private final String key = unique("held");
    private Chat chat;

    @BeforeEach
    void openRoom() {
        Shared.daemon();
        chat = Chat.open(Shared.plainUser(), NewRoom.plain(roomName), Shared.bot());
    }

    @Test
    void helpListsTheCommandsInAnEncryptedRoomToo() {
        assertThat(chat.provokeNotice("/help")).contains("!new", "!stop", "!status", "!help");
        assertThat(RoomKind.ENCRYPTED.open().provokeNotice("!help"))
                .isEqualTo(chat.notices().get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"!stop", "/stop", "//stop", " !STOP "})
    void stopInterruptsTheTurnAndKeepsTheSession(String command) {
        startHeldTurn();

        assertThat(chat.provokeNotice(command)).contains("Stopped");
        MODEL.awaitEnd(key);
        Wait.until("typing to end", () -> !chat.botIsTyping());

        assertThat(chat.ask("@history")).isEqualTo("@hold " + key);
        assertThat(chat.answers()).hasSize(1);
    }

    @Test
    void stopInAnIdleRoomIsAnsweredAndHarmless() {
        assertThat(chat.provokeNotice("!stop")).contains("Nothing is running");

        assertThat(chat.ask("@history")).isEqualTo("(no history)");
    }

    @Test
    void newForgetsTheSession() {
        chat.ask("forgotten");

        chat.provokeNotice("!new");

        assertThat(chat.ask("@history")).isEqualTo("(no history)");
    }

    @Test
    void newStopsARunningTurnFirst() {
        startHeldTurn();

        chat.provokeNotice("!new");
        MODEL.awaitEnd(key);

        assertThat(chat.ask("@history")).isEqualTo("(no history)");
        assertThat(chat.answers()).hasSize(1);
    }

    @Test
    void statusTellsRunningForHowLongThenIdleAndNamesTheSession() {
        startHeldTurn();
        String session = Shared.openCode().sessionsTitled(roomName).get(0);

        assertThat(chat.provokeNotice("!status"))
                .containsIgnoringCase("running")
                .containsPattern("\\d+ ?s\\b")
                .contains(session);

        MODEL.release(key);
        chat.awaitAnswers(1);
        assertThat(chat.provokeNotice("!status")).containsIgnoringCase("idle").contains(session);
    }

    @ParameterizedTest
    @ValueSource(strings = {"!important note", "/etc/hosts is wrong"})
    void aWordThatIsNoCommandMakesAPrompt(String text) {
        assertThat(chat.ask(text)).isEqualTo("echo: " + text);
    }

    private void startHeldTurn() {
        chat.say("@hold " + key);
        MODEL.awaitRun(key);
    }
}
