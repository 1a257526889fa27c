package ocbridge.matrix.trixnity;

import static ocbridge.matrix.trixnity.StubHomeserver.ALICE;
import static ocbridge.matrix.trixnity.StubHomeserver.BOT;
import static ocbridge.matrix.trixnity.StubHomeserver.json;
import static ocbridge.matrix.trixnity.StubHomeserver.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixException.RateLimited;
import ocbridge.matrix.client.MatrixException.Refused;
import ocbridge.matrix.client.MatrixException.Unavailable;
import ocbridge.matrix.client.MatrixStatus.State;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.Reading.Origin;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.TransactionId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.Test;

class MessagesTest extends ClientFixture {
    private static final String PLAIN = "rooms/.*/send/m.room.message/.*";
    private static final String ENCRYPTED = "rooms/.*/send/m.room.encrypted/.*";
    private static final String MEGOLM = "{'algorithm':'m.megolm.v1.aes-sha2'}";
    private static final String EDIT = json("""
            {'msgtype':'m.text','body':'* été 😀','m.mentions':{},'org.example':[1],
             'm.new_content':{'msgtype':'m.text','body':'été'},'m.relates_to':{'rel_type':'m.replace','event_id':'$1'}}
            """);

    @Test
    void aPlainRoomGetsTheContentUnchanged() {
        enterRoom();

        assertThat(send()).isEqualTo(new EventId("$sent"));
        assertThat(server.received(PLAIN)).containsExactly(parse(EDIT));
        assertThat(originOf(plaintext())).isEqualTo(Origin.PLAIN_ROOM);
    }

    @Test
    void eachFailureOfASendHasItsKindAndIsTriedOnce() {
        enterRoom();

        server.answer(PLAIN, 429, "{'errcode':'M_LIMIT_EXCEEDED','retry_after_ms':4586}");
        assertThatThrownBy(this::send)
                .isInstanceOfSatisfying(
                        RateLimited.class,
                        limit -> assertThat(limit.retryAfter()).isEqualTo(Duration.ofMillis(4586)));
        server.answer(PLAIN, 413, "{'errcode':'M_TOO_LARGE'}");
        assertThatThrownBy(this::send).isInstanceOf(Refused.class);
        server.answer(PLAIN, 502, "<html>Bad Gateway</html>");
        assertThatThrownBy(this::send).isInstanceOf(Unavailable.class);
        server.answer(PLAIN, 404, "404 page not found");
        assertThatThrownBy(this::send).isInstanceOf(Unavailable.class);
        assertThat(server.received(PLAIN)).hasSize(4);
    }

    @Test
    void aRoomWhoseStateIsUnknownIsNotTakenForPlain() {
        connect();

        assertThat(client.read(plaintext())).isEqualTo(new Reading.KeyMissing());
        server.answer("joined_rooms", 200, "{'joined_rooms':['!room:hs']}");
        assertThatThrownBy(this::send).isInstanceOf(Unavailable.class);
        server.answer("joined_rooms", 200, "{'joined_rooms':[]}");
        assertThatThrownBy(this::send).isInstanceOf(Refused.class);
        assertThat(server.received(PLAIN)).isEmpty();
    }

    @Test
    void nothingIsSentWhileTheSyncIsBehind() {
        enterRoom();
        server.answer("sync", 502, "");
        awaitState(State.RETRYING);

        assertThatThrownBy(this::send).isInstanceOf(Unavailable.class);
    }

    @Test
    void malformedOrUnknownEncryptionIsStillEncryption() {
        enterRoom(state("m.room.encryption", "{'algorithm':{},'rotation_period_ms':'soon'}"));
        send();
        assertThat(originOf(plaintext())).isEqualTo(Origin.PLAINTEXT_IN_ENCRYPTED_ROOM);

        sync(timeline(state("m.room.encryption", "{'algorithm':'org.example.future'}")));

        assertThatThrownBy(this::send).isInstanceOf(Refused.class);
        assertThat(server.received(PLAIN)).isEmpty();
    }

    @Test
    void encryptedContentKeepsEveryFieldAndNamesItsDevice() {
        enterRoom(state("m.room.encryption", MEGOLM));
        send();
        JsonNode wire = server.received(ENCRYPTED).get(0);
        assertThat(wire.get("m.relates_to")).isEqualTo(parse(EDIT).get("m.relates_to"));
        assertThat(wire.toString()).doesNotContain("été");

        connect();

        Reading.Clear clear = readClear(encrypted("$1", BOT, wire));
        assertThat(clear.type()).isEqualTo("m.room.message");
        assertThat(parse(clear.content())).isEqualTo(parse(EDIT));
        assertThat(clear.origin()).isEqualTo(Origin.UNSIGNED_DEVICE);
        assertThat(originOf(encrypted("$1", ALICE, wire))).isEqualTo(Origin.FOREIGN_DEVICE);
        assertThat(client.read(encrypted("$replay", BOT, wire))).isInstanceOf(Reading.Broken.class);
    }

    @Test
    void aMissingKeyIsToldApartFromABrokenEvent() {
        enterRoom(state("m.room.encryption", MEGOLM));
        JsonNode unknownSession = parse(json("{'algorithm':'m.megolm.v1.aes-sha2','session_id':'x','ciphertext':'y'}"));

        assertThat(client.read(encrypted("$1", ALICE, unknownSession))).isEqualTo(new Reading.KeyMissing());
        assertThat(client.read(encrypted("$2", ALICE, parse("{}")))).isInstanceOf(Reading.Broken.class);
    }

    @Test
    void aFailedKeyClaimFailsTheSendAndTheRetrySharesTheKey() {
        enterRoom(state("m.room.encryption", MEGOLM));
        server.answer("keys/claim", 502, "");
        assertThatThrownBy(this::send).isInstanceOf(Unavailable.class);
        assertThat(server.received(ENCRYPTED)).isEmpty();

        server.grantsKeyClaims();
        send();

        assertThat(keysSentToAlice()).isEqualTo(1);
    }

    @Test
    void aDeviceOutOfReachDoesNotSilenceTheRoomAndGetsTheKeyLater() {
        enterRoom(state("m.room.encryption", MEGOLM));
        server.answer("keys/claim", 200, "{'failures':{'hs':{}},'one_time_keys':{}}");
        send();
        assertThat(keysSentToAlice()).isZero();

        server.grantsKeyClaims();
        send();
        send();

        assertThat(keysSentToAlice()).isEqualTo(1);
    }

    @Test
    void theRoomKeyChangesAtTheRoomsPeriodAndNoSooner() {
        enterRoom(state("m.room.encryption", "{'algorithm':'m.megolm.v1.aes-sha2','rotation_period_msgs':2}"));

        for (int i = 0; i < 6; i++) {
            send();
        }

        List<String> sessions = server.received(ENCRYPTED).stream()
                .map(wire -> wire.get("session_id").asText())
                .toList();
        assertThat(sessions.stream().map(sessions::indexOf)).containsExactly(0, 0, 2, 2, 4, 4);
    }

    private void enterRoom(String... state) {
        connect();
        sync(timeline(joins(ALICE, "leave"), joins(BOT, "invite")));
        sync(timeline(state));
    }

    private EventId send() {
        return client.send(ROOM, EDIT, new TransactionId("t1"));
    }

    private long keysSentToAlice() {
        return server.received("sendToDevice/.*").stream()
                .filter(body -> body.path("messages").path(ALICE).has("PHONE"))
                .count();
    }

    private Origin originOf(RoomEvent event) {
        return readClear(event).origin();
    }

    private static RoomEvent plaintext() {
        return new RoomEvent(ROOM, new EventId("$1"), new UserId(ALICE), json(message("$1")));
    }

    private static RoomEvent encrypted(String id, String sender, JsonNode content) {
        String event = json("{'type':'m.room.encrypted','origin_server_ts':1,'content':%s}".formatted(content));
        return new RoomEvent(ROOM, new EventId(id), new UserId(sender), event);
    }
}
