package ocbridge.matrix.trixnity;

import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static ocbridge.matrix.trixnity.StubHomeserver.ALICE;
import static ocbridge.matrix.trixnity.StubHomeserver.BOT;
import static ocbridge.matrix.trixnity.StubHomeserver.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixException.Refused;
import ocbridge.matrix.client.MatrixException.Unavailable;
import ocbridge.matrix.client.SyncBatch;
import ocbridge.matrix.client.TransactionId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.Test;

class RoomsTest extends ClientFixture {
    private static final String MEMBERS = "rooms/.*/joined_members";
    private static final String EVENT = "rooms/.*/event/.*";

    private volatile Set<UserId> membersDuringBatch;

    @Override
    public void store(SyncBatch batch) {
        if (ids(batch).contains("$newcomer")) {
            membersDuringBatch = client.members(ROOM);
        }
        super.store(batch);
    }

    @Test
    void membersAreKeptUntilABatchChangesThem() {
        connect();
        server.answer(MEMBERS, 200, "{'joined':{'@bot:hs':{}}}");
        assertThat(client.members(ROOM)).containsExactly(new UserId(BOT));
        server.answer(MEMBERS, 200, "{'joined':{'@bot:hs':{},'@alice:hs':{}}}");
        sync(timeline(message("$1")));
        assertThat(client.members(ROOM)).containsExactly(new UserId(BOT));

        sync(timeline(joins(ALICE, "invite").replace("$join", "$newcomer")));

        assertThat(membersDuringBatch).containsExactlyInAnyOrder(new UserId(BOT), new UserId(ALICE));
        assertThat(server.received(MEMBERS)).hasSize(2);
    }

    @Test
    void aJoinNamesTheOtherServerUnderBothNamesOfTheParameter() {
        connect();
        server.answer("join/.*", 200, "{'room_id':'!room:hs'}");

        client.joinVia(ROOM, "other.example:8448");

        server.http.verify(postRequestedFor(urlPathMatching(".*/join/!room:hs"))
                .withQueryParam("via", equalTo("other.example:8448"))
                .withQueryParam("server_name", equalTo("other.example:8448")));
    }

    @Test
    void leavingFailsOnlyIfTheBotIsStillIn() {
        connect();
        server.answer("rooms/.*/leave", 403, "{'errcode':'M_FORBIDDEN'}");
        server.answer("joined_rooms", 200, "{'joined_rooms':['!room:hs']}");
        assertThatThrownBy(() -> client.leave(ROOM)).isInstanceOf(Refused.class);

        server.answer("joined_rooms", 200, "{'joined_rooms':[]}");
        client.leave(ROOM);

        assertThat(server.received("rooms/.*/leave")).hasSize(2);
    }

    @Test
    void theBotsOwnEncryptedMessageCanBeFetchedAndRead() {
        connect();
        sync(timeline(joins(BOT, "invite"), state("m.room.encryption", "{'algorithm':'m.megolm.v1.aes-sha2'}")));
        String content = json("{'body':'été'}");
        EventId id = client.send(ROOM, content, new TransactionId("t1"));
        server.answer(
                EVENT,
                200,
                "{'type':'m.room.encrypted','event_id':'$sent','sender':'@bot:hs','content':%s}"
                        .formatted(server.received("rooms/.*/send/.*").get(0)));

        var clear = readClear(client.event(ROOM, id).orElseThrow());

        assertThat(clear.content()).isEqualTo(content);
        server.answer(EVENT, 404, "{'errcode':'M_NOT_FOUND'}");
        assertThat(client.event(ROOM, id)).isEmpty();
        server.answer(EVENT, 502, "");
        assertThatThrownBy(() -> client.event(ROOM, id)).isInstanceOf(Unavailable.class);
        assertThat(client.event(ROOM, new EventId(".."))).isEmpty();
    }

    @Test
    void everyKindOfEventReachesTheBatchAndTheBotsOwnKeepTheirTransaction() {
        connect();

        SyncBatch batch = sync(timeline(
                message("$reaction").replace("m.room.message", "m.reaction"),
                "{'type':'m.room.message','event_id':'$own','sender':'@bot:hs','content':{},"
                        + "'unsigned':{'transaction_id':'t1'}}",
                message("$redaction").replace("m.room.message", "m.room.redaction"),
                state("m.room.tombstone", "{'replacement_room':'!new:hs'}"),
                joins(ALICE, "invite")));

        assertThat(ids(batch)).containsExactly("$reaction", "$own", "$redaction", "$state", "$join");
        assertThat(batch.events().get(1).json()).contains(json("'transaction_id':'t1'"));
    }
}
