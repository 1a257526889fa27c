package ocbridge.matrix.trixnity;

import static com.github.tomakehurst.wiremock.client.WireMock.absent;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.jsonResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static ocbridge.matrix.trixnity.StubHomeserver.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixException.Unavailable;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.Test;

class EditsTest extends ClientFixture {
    @Test
    void editsComeFromTheListOrTheBundleWhicheverTheServerHas() {
        connect();
        String strangers = message("$strangers").replace("@alice", "@mallory");
        list(null, 200, "{'chunk':[%s],'next_batch':'2'}".formatted(strangers));
        list("2", 200, "{'chunk':[%s,%s]}".formatted(message("$new"), message("$old")));
        assertThat(editsWithBundle("null")).containsExactly("$new", "$old");
        assertThat(editsWithBundle("{'event_id':'$new','sender':'@alice:hs'}")).containsExactly("$new", "$old");
        assertThat(editsWithBundle(message("$new"))).containsExactly("$new", "$old");

        list(null, 404, "{'errcode':'M_UNRECOGNIZED'}");
        assertThat(editsWithBundle(message("$new"))).containsExactly("$new");
        assertThat(editsWithBundle("null")).isEmpty();

        list(null, 502, "");
        assertThatThrownBy(() -> editsWithBundle("null")).isInstanceOf(Unavailable.class);
    }

    private void list(String from, int status, String body) {
        server.http.stubFor(get(urlPathMatching("/matrix/_matrix/client/v1/rooms/.*/relations/.*original/m.replace"))
                .withQueryParam("from", from == null ? absent() : equalTo(from))
                .willReturn(jsonResponse(json(body), status)));
    }

    private List<String> editsWithBundle(String bundled) {
        String wire = json("{'unsigned':{'m.relations':{'m.replace':%s}}}".formatted(bundled));
        return client
                .edits(new RoomEvent(ROOM, new EventId("$original"), new UserId(StubHomeserver.ALICE), wire))
                .stream()
                .map(edit -> edit.id().value())
                .toList();
    }
}
