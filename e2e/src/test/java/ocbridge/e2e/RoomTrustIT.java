package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.MatrixUser;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.SdkUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Wait;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Who and what the bot listens to. */
class RoomTrustIT {
    private static MatrixUser stranger;

    @BeforeAll
    static void startDaemon() {
        Shared.daemon();
        stranger = new PlainUser(Shared.synapse().register("stranger"));
    }

    @Test
    void aStrangersInviteIsNotAccepted() {
        String room = stranger.createRoom(NewRoom.plain(unique("room")));
        stranger.invite(room, Shared.bot().id());

        RoomKind.PLAIN.open().ask("The bot has read past that invite");

        assertThat(stranger.timeline(room))
                .filteredOn(event -> event.sender().equals(Shared.bot().id()))
                .noneMatch(event -> event.content().path("membership").asText().equals("join"));
    }

    @Test
    void aStrangerInAnAllowedRoomCanNeitherPromptNorCommand() {
        Chat chat = RoomKind.PLAIN.open();
        String prompt = unique("uninvited");
        chat.ask("mine");
        chat.user().invite(chat.room(), stranger.account().id());
        stranger.join(chat.room());

        chat.as(stranger).say(prompt);
        chat.as(stranger).say("!new");
        stranger.leave(chat.room());

        assertThat(chat.ask("@history")).isEqualTo("mine");
        assertThat(MODEL.runsOf(prompt)).isEmpty();
        assertThat(chat.notices()).allMatch(notice -> notice.startsWith(Chat.RECEIVED));
    }

    @ParameterizedTest
    @EnumSource
    void whatWasSaidBeforeTheBotJoinedIsNotRun(RoomKind kind) {
        String old = unique("old");
        Chat chat = new Chat(kind.user(), kind.user().createRoom(kind.named(unique("room"))), Shared.bot());
        chat.say(old);

        chat.inviteBot();

        assertThat(chat.ask("@history")).isEqualTo("(no history)");
        assertThat(MODEL.runsOf(old)).isEmpty();
        assertThat(chat.notices()).allMatch(notice -> notice.startsWith(Chat.RECEIVED));
    }

    @Test
    void aBotThatIsKickedAndInvitedBackRunsNothingOld() {
        Chat chat = RoomKind.PLAIN.open();
        String before = unique("before");
        String meanwhile = unique("meanwhile");
        chat.ask(before);
        chat.user().kick(chat.room(), Shared.bot().id());
        chat.say(meanwhile);

        chat.inviteBot();

        assertThat(chat.ask("after")).isEqualTo("echo: after");
        assertThat(MODEL.runsOf(before)).hasSize(1);
        assertThat(MODEL.runsOf(meanwhile)).isEmpty();
    }

    @Test
    void clearTextInAnEncryptedRoomIsRefusedWithAReason() {
        Chat chat = RoomKind.ENCRYPTED.open();

        assertThat(refusalOf(new PlainUser(chat.user().account()), chat)).contains("was not encrypted although");
    }

    @Test
    void anUnsignedDeviceOfAnAllowedUserIsRefusedWithAReason() {
        Chat chat = RoomKind.ENCRYPTED.open();
        try (SdkUser unsigned = SdkUser.unsigned(RIG, chat.user().account())) {
            assertThat(refusalOf(unsigned, chat)).contains("not verified");
        }
    }

    /** Sends a prompt from another device of the room's owner, checks that it has no effect, and returns the reason. */
    private static String refusalOf(MatrixUser device, Chat chat) {
        String prompt = unique("refused");
        chat.as(device).say(prompt);
        String reason =
                Wait.until("a refusal", chat::notices, all -> !all.isEmpty()).get(0);

        assertThat(chat.ask("@history")).isEqualTo("(no history)");
        assertThat(MODEL.runsOf(prompt)).isEmpty();
        assertThat(chat.fromBot()).allMatch(TimelineEvent::encrypted);
        return reason;
    }
}
