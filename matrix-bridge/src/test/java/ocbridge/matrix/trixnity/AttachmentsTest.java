package ocbridge.matrix.trixnity;

import static com.github.tomakehurst.wiremock.client.WireMock.absent;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.jsonResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.notFound;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.client.WireMock.temporaryRedirect;
import static com.github.tomakehurst.wiremock.client.WireMock.urlEqualTo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.matrix.trixnity.StubHomeserver.BOT;
import static ocbridge.matrix.trixnity.StubHomeserver.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixException.Refused;
import ocbridge.matrix.client.MatrixException.Unavailable;
import org.junit.jupiter.api.Test;

class AttachmentsTest extends ClientFixture {
    private static final String DOWNLOAD = "/matrix/_matrix/client/v1/media/download/hs/abc";
    private static final String OLDER_DOWNLOAD = "/matrix/_matrix/media/v3/download/hs/abc";
    private static final String UPLOAD = "/matrix/_matrix/media/v3/upload";
    private static final String PLAIN = json("{'url':'mxc://hs/abc'}");
    private static final byte[] DATA = "un été bien trop chaud".getBytes(UTF_8);

    /** {@link #DATA} as OpenSSL encrypts it. */
    private static final byte[] CIPHERTEXT = Base64.getDecoder().decode("oa27AkC8WKVsTKMYthZmM/BYMOrLVOdm");

    private static final String ENCRYPTED = json("""
            {'file':{'url':'mxc://hs/abc','v':'v2','iv':'+Pn6+/z9/v8AAAAAAAAAAA',
             'key':{'alg':'A256CTR','k':'4OHi4-Tl5ufo6err7O3u7_Dx8vP09fb3-Pn6-_z9_v8'},
             'hashes':{'sha256':'qWLS97zdtVahsQcpqv9PD7HaVPvSLL0slLawdLVgur8'}}}
            """);

    @Test
    void aDownloadStopsAtTheLimitAndFallsBackOnlyForAnUnknownRoute() {
        connect();
        serve(DOWNLOAD, ok().withBody(DATA));
        assertThat(client.download(PLAIN, DATA.length)).contains(DATA);
        assertThat(client.download(PLAIN, DATA.length - 1)).isEmpty();

        serve(OLDER_DOWNLOAD, ok().withBody(DATA));
        serve(DOWNLOAD, jsonResponse(json("{'errcode':'M_UNRECOGNIZED'}"), 404));
        assertThat(client.download(PLAIN, 100)).contains(DATA);

        serve(DOWNLOAD, jsonResponse(json("{'errcode':'M_NOT_FOUND'}"), 404));
        assertRefused(PLAIN);
        serve(DOWNLOAD, jsonResponse("", 502));
        assertThatThrownBy(() -> client.download(PLAIN, 100)).isInstanceOf(Unavailable.class);
    }

    @Test
    void aRedirectIsFollowedWithoutTheTokenAndWithinTheLimit() {
        connect();
        serveWithoutToken("/cdn?signature=a%2Fb", temporaryRedirect("/bucket"));
        serveWithoutToken("/bucket", ok().withBody(DATA).withChunkedDribbleDelay(2, 1));
        String cdn = server.url().resolve("/cdn?signature=a%2Fb").toString();

        for (int status : List.of(302, 307, 308)) {
            serve(DOWNLOAD, status(status).withHeader("Location", cdn));
            assertThat(client.download(PLAIN, DATA.length)).contains(DATA);
        }
        assertThat(client.download(PLAIN, DATA.length - 1)).isEmpty();

        serve(DOWNLOAD, notFound());
        serve(OLDER_DOWNLOAD, temporaryRedirect(cdn));
        assertThat(client.download(PLAIN, 100)).contains(DATA);
    }

    @Test
    void aRedirectThatLeadsNowhereIsRefusedAndAStoreThatIsDownIsWaitedFor() {
        connect();
        serveWithoutToken("/loop", temporaryRedirect("/loop"));
        serveWithoutToken("/expired", status(403));
        serveWithoutToken("/down", status(503));

        for (String location : List.of("/loop", "/expired", "mxc://hs/abc")) {
            serve(DOWNLOAD, temporaryRedirect(location));
            assertRefused(PLAIN);
        }
        serve(DOWNLOAD, status(307));
        assertRefused(PLAIN);
        serve(DOWNLOAD, temporaryRedirect("/down"));
        assertThatThrownBy(() -> client.download(PLAIN, 100)).isInstanceOf(Unavailable.class);
    }

    @Test
    void onlyAWellFormedAndIntactAttachmentIsTaken() {
        connect();
        serve(DOWNLOAD, ok().withBody(CIPHERTEXT));
        assertThat(client.download(ENCRYPTED, 100)).contains(DATA);

        assertRefused(ENCRYPTED.replace("iv", "other"));
        assertRefused(ENCRYPTED.replace("sha256", "other"));
        for (String url : List.of(server.url().toString(), "mxc://../abc", "mxc://hs/../hs/abc", "")) {
            assertRefused(PLAIN.replace("mxc://hs/abc", url));
        }
        serve(DOWNLOAD, ok().withBody(DATA));
        assertRefused(ENCRYPTED);
    }

    @Test
    void aStreamedFileIsDecryptedPieceByPieceAndAFullDiskIsNoOutage() throws IOException {
        connect();
        serve(DOWNLOAD, ok().withBody(CIPHERTEXT).withChunkedDribbleDelay(5, 50));
        Duration limit = Duration.ofSeconds(30);
        ByteArrayOutputStream target = new ByteArrayOutputStream();

        assertThat(client.download(ENCRYPTED, DATA.length, limit, target)).isTrue();
        assertThat(target.toByteArray()).isEqualTo(DATA);
        assertThat(client.download(ENCRYPTED, DATA.length - 1, limit, target)).isFalse();
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        assertThatThrownBy(() -> client.download(ENCRYPTED, 100, limit, closed))
                .isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void anUploadIsEncryptedOnceTheRoomIs() {
        connect();
        server.http.stubFor(post(UPLOAD).willReturn(okJson(json("{'content_uri':'mxc://hs/abc'}"))));
        sync(timeline(joins(BOT, "invite")));
        assertThat(client.upload(ROOM, DATA, "text/markdown")).isEqualTo(PLAIN);
        assertThat(uploadedAs("text/markdown")).isEqualTo(DATA);

        sync(timeline(state("m.room.encryption", "{'algorithm':'m.megolm.v1.aes-sha2'}")));
        String content = client.upload(ROOM, DATA, "text/markdown");

        byte[] uploaded = uploadedAs("application/octet-stream");
        assertThat(uploaded).isNotEqualTo(DATA);
        serve(DOWNLOAD, ok().withBody(uploaded));
        assertThat(client.download(content, 100)).contains(DATA);
    }

    @Test
    void aLargeUploadIsStreamedWholeUnlessItIsOverTheHomeserversLimit() {
        connect();
        server.http.stubFor(post(UPLOAD).willReturn(okJson(json("{'content_uri':'mxc://hs/abc'}"))));
        serve("/matrix/_matrix/client/v1/media/config", okJson(json("{'m.upload.size':1500001}")));
        sync(timeline(joins(BOT, "invite")));
        sync(timeline(state("m.room.encryption", "{'algorithm':'m.megolm.v1.aes-sha2'}")));
        byte[] large = new byte[1_500_001];
        new Random(1).nextBytes(large);

        assertThatThrownBy(() -> client.upload(ROOM, new byte[large.length + 1], "application/zip"))
                .isInstanceOf(MatrixException.Refused.class)
                .hasMessageContaining("M_TOO_LARGE");
        String content = client.upload(ROOM, large, "application/zip");

        serve(DOWNLOAD, ok().withBody(uploadedAs("application/octet-stream")));
        assertThat(client.download(content, large.length)).contains(large);
    }

    private void serve(String path, ResponseDefinitionBuilder response) {
        server.http.stubFor(
                get(path).withHeader("Authorization", equalTo("Bearer for-ONE")).willReturn(response));
    }

    private void serveWithoutToken(String path, ResponseDefinitionBuilder response) {
        server.http.stubFor(get(path).withHeader("Authorization", absent()).willReturn(response));
    }

    private byte[] uploadedAs(String type) {
        return server.http
                .findAll(postRequestedFor(urlEqualTo(UPLOAD)).withHeader("Content-Type", equalTo(type)))
                .get(0)
                .getBody();
    }

    private void assertRefused(String content) {
        assertThatThrownBy(() -> client.download(content, 100)).isInstanceOf(Refused.class);
    }
}
