package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RoomConversationIT {
    @BeforeAll
    static void startDaemon() {
        Shared.daemon();
    }

    @ParameterizedTest
    @EnumSource
    void theSecondAnswerRemembersTheFirstPrompt(RoomKind kind) {
        Chat chat = kind.open();

        assertThat(chat.ask("C’est l’été 😀")).isEqualTo("echo: C’est l’été 😀");
        assertThat(chat.ask("@history")).isEqualTo("C’est l’été 😀");

        assertThat(chat.answers()).hasSize(2);
        assertThat(chat.fromBot())
                .allMatch(message -> message.isMessage() && message.encrypted() == (kind == RoomKind.ENCRYPTED));
    }

    @ParameterizedTest
    @EnumSource
    void aRoomHasOneSessionTitledAfterIt(RoomKind kind) {
        String name = unique("kitchen");
        Chat chat = Chat.open(kind.user(), kind.named(name), Shared.bot());

        chat.ask("one");
        chat.ask("two");

        assertThat(Shared.openCode().sessionsTitled(name)).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aSlowTurnShowsTypingAndOneReceiptUntilItsAnswer(RoomKind kind) {
        Chat chat = kind.open();
        String key = unique("held");

        chat.say("@hold " + key);
        Wait.until("typing to start", chat::botIsTyping);
        assertThat(chat.awaitNotice(Chat.RECEIVED)).startsWith("👀 Received");
        Wait.until("typing to go on after the receipt", chat::botIsTyping);
        MODEL.release(key);

        assertThat(chat.awaitAnswers(1)).containsExactly("echo: @hold " + key);
        Wait.until("typing to end", () -> !chat.botIsTyping());
        assertThat(chat.notices()).hasSize(1);
    }

    @Test
    void aBusyRoomRefusesASecondPromptAndHoldsUpNoOther() {
        Chat busy = RoomKind.PLAIN.open();
        String key = unique("held");
        busy.say("@hold " + key);
        MODEL.awaitRun(key);

        assertThat(busy.provokeNotice("refused"))
                .startsWith("⏳ Already running. !stop to interrupt.")
                .contains("!steer", "!queue");
        assertThat(RoomKind.PLAIN.open().ask("@history")).isEqualTo("(no history)");

        MODEL.release(key);
        assertThat(busy.awaitAnswers(1)).containsExactly("echo: @hold " + key);
        assertThat(busy.ask("@history")).isEqualTo("@hold " + key);
    }

    @Test
    void reasoningIsNoPartOfAnAnswer() {
        assertThat(RoomKind.PLAIN.open().ask("@think")).isEqualTo("thought about it");
    }

    @Test
    void aLostSessionIsAnnouncedAndThePromptRunsInANewOne() {
        String name = unique("room");
        Chat chat = Chat.open(Shared.plainUser(), NewRoom.plain(name), Shared.bot());
        chat.ask("forgotten");
        Shared.openCode().deleteSession(Shared.openCode().sessionsTitled(name).get(0));

        assertThat(chat.provokeNotice("afresh")).contains("lost this session");

        assertThat(chat.awaitAnswers(2)).containsExactly("echo: forgotten", "echo: afresh");
        assertThat(chat.ask("@history")).isEqualTo("afresh");
    }

    @ParameterizedTest
    @CsvSource({"@fail 402, 402", "@empty, empty reply"})
    void aFailedTurnGetsASentenceEndsTypingAndFreesTheRoom(String prompt, String cause) {
        Chat chat = RoomKind.PLAIN.open();
        chat.ask("earlier");

        assertThat(chat.provokeNotice(prompt)).contains(cause).doesNotContain("earlier");
        Wait.until("typing to end", () -> !chat.botIsTyping());
        chat.ask("later");

        assertThat(chat.answers()).containsExactly("echo: earlier", "echo: later");
    }

    @Test
    void neitherAnEditNorANoticeIsAPrompt() {
        Chat chat = RoomKind.PLAIN.open();
        String original = chat.say("original");
        chat.awaitAnswers(1);

        chat.user().send(chat.room(), "m.room.message", Json.parse("""
                {"msgtype": "m.text", "body": "* edited", "m.new_content": {"msgtype": "m.text", "body": "edited"},
                 "m.relates_to": {"rel_type": "m.replace", "event_id": "%s"}}""".formatted(original)));
        chat.user()
                .send(
                        chat.room(),
                        "m.room.message",
                        Json.object().put("msgtype", "m.notice").put("body", "noted"));

        assertThat(chat.ask("@history")).isEqualTo("original");
    }
}
