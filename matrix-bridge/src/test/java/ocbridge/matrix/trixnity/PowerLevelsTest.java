package ocbridge.matrix.trixnity;

import static ocbridge.matrix.trixnity.StubHomeserver.to;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.client.WireMock;
import java.util.List;
import java.util.Optional;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixException.Unavailable;
import ocbridge.matrix.client.Mute;
import ocbridge.matrix.client.TransactionId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PowerLevelsTest extends ClientFixture {
    private static final String MODERATORS_ONLY = "{'events_default':50}";

    @BeforeEach
    void joinARoomWithNoState() {
        connect();
        server.answer("rooms/.*/state/.*", 404, "{'errcode':'M_NOT_FOUND'}");
        server.answer("joined_rooms", 200, "{'joined_rooms':['!room:hs']}");
    }

    @Test
    void theBotsLevelIsHeldAgainstThatOfTheTypeThatItSends() {
        assertThat(client.mute(ROOM)).isEmpty();
        assertThat(under("{}")).isEmpty();
        assertThat(under(MODERATORS_ONLY)).contains(new Mute(0, 50));
        assertThat(under("{'events_default':50,'users':{'@bot:hs':50}}")).isEmpty();
        assertThat(under("{'events_default':50,'users_default':50}")).isEmpty();
        assertThat(under("{'users_default':50,'users':{'@bot:hs':-1}}")).contains(new Mute(-1, 0));
        assertThat(under("{'events_default':' +50 ','users':{'@bot:hs':49.9}}")).contains(new Mute(49, 50));
        assertThat(under("{'events_default':{},'users':[],'events':5}")).isEmpty();

        String plainOnly = "{'events_default':50,'events':{'m.room.message':0}}";
        String encryptedOnly = "{'events':{'m.room.message':10}}";
        assertThat(under(plainOnly)).isEmpty();
        assertThat(under(encryptedOnly)).contains(new Mute(0, 10));

        setState("m.room.encryption", "{'algorithm':'m.megolm.v1.aes-sha2'}");
        assertThat(under(plainOnly)).contains(new Mute(0, 50));
        assertThat(under(encryptedOnly)).isEmpty();
    }

    @Test
    void aCreatorCannotBeMutedFromRoomVersion12On() {
        assertThat(createdAs("@bot:hs", "{'room_version':'12'}")).isEmpty();
        assertThat(createdAs("@alice:hs", "{'room_version':'12','additional_creators':['@bot:hs']}"))
                .isEmpty();
        assertThat(createdAs("@alice:hs", "{'room_version':'12'}")).isPresent();
        assertThat(createdAs("@bot:hs", "{'room_version':'11','additional_creators':['@bot:hs']}"))
                .isPresent();

        setState("m.room.create", "{'room_version':'12','additional_creators':['@bot:hs']}");
        assertThat(under(MODERATORS_ONLY)).isEmpty();
    }

    @Test
    void aRoomThatIsLeftOrUpgradedIsNotWaitedForAndAnOutageIsNoAnswer() {
        server.answer("joined_rooms", 200, "{'joined_rooms':[]}");
        assertThat(under(MODERATORS_ONLY)).isEmpty();

        server.answer("joined_rooms", 200, "{'joined_rooms':['!room:hs']}");
        setState("m.room.tombstone", "{'replacement_room':'!new:hs'}");
        assertThat(under(MODERATORS_ONLY)).isEmpty();

        server.answer("rooms/.*/state/.*", 502, "");
        syncAChange();
        assertThatThrownBy(() -> client.mute(ROOM)).isInstanceOf(Unavailable.class);
    }

    @Test
    void leaveToSpeakIsKeptUntilAChangeOrAGapOrARefusedSend() {
        String levels = "rooms/.*/state/m.room.power_levels/";
        List<Runnable> doubts = List.of(
                this::syncAChange,
                () -> sync("'join':{'!room:hs':{'timeline':{'limited':true,'events':[]}}}"),
                this::refuseASend);
        sync(timeline(joins(StubHomeserver.BOT, "invite")));
        server.answer("rooms/.*/messages", 200, "{'chunk':[]}");

        for (Runnable doubt : doubts) {
            assertThat(under("{}")).isEmpty();
            server.answer(levels, 200, MODERATORS_ONLY);
            sync(timeline(message("$prompt")));
            assertThat(client.mute(ROOM)).isEmpty();

            doubt.run();
            assertThat(client.mute(ROOM)).contains(new Mute(0, 50));

            server.answer(levels, 200, "{}");
            assertThat(client.mute(ROOM)).isEmpty();
        }
    }

    private void refuseASend() {
        server.answer("rooms/.*/send/.*", 403, "{'errcode':'M_FORBIDDEN'}");
        assertThatThrownBy(() -> client.send(ROOM, "{}", new TransactionId("refused")))
                .isInstanceOf(MatrixException.Refused.class);
    }

    private Optional<Mute> createdAs(String sender, String content) {
        server.http.stubFor(to("rooms/.*/state/m.room.create/")
                .withQueryParam("format", WireMock.equalTo("event"))
                .willReturn(WireMock.okJson(
                        StubHomeserver.json("{'sender':'%s','content':%s}".formatted(sender, content)))));
        return under(MODERATORS_ONLY);
    }

    private Optional<Mute> under(String levels) {
        setState("m.room.power_levels", levels);
        return client.mute(ROOM);
    }

    private void setState(String type, String content) {
        server.answer("rooms/.*/state/" + type + "/", 200, content);
        syncAChange();
    }

    private void syncAChange() {
        sync(timeline(state("m.room.power_levels", "{}")));
    }
}
