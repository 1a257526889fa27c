package ocbridge.matrix.trixnity;

import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.client.WireMock.temporaryRedirect;
import static ocbridge.matrix.trixnity.StubHomeserver.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import ocbridge.common.settings.Finding;
import ocbridge.matrix.client.MatrixAccount;
import ocbridge.matrix.client.MatrixStatus.State;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

/** The stub's root plays the website of a server name, and its homeserver is under a path. */
class DiscoveryTest extends ClientFixture {
    private static final String WELL_KNOWN = "/.well-known/matrix/client";
    private static final String VERSIONS = "/_matrix/client/versions";

    private final HttpUrl website = server.url().resolve("/");

    @Test
    void theDaemonAndDoctorFollowADelegation() {
        server.http.stubFor(get(VERSIONS).willReturn(ok("<html>Welcome</html>")));
        server.http.stubFor(get(WELL_KNOWN).willReturn(temporaryRedirect("/moved")));
        delegate("/moved", server.url() + "/");
        MatrixAccount direct = account("right", null);
        MatrixAccount byName = new MatrixAccount(website, direct.user(), direct.password(), null, folder);

        start(byName);
        awaitState(State.SYNCING);
        start(byName);
        awaitState(State.SYNCING);
        List<Finding> findings = new ArrayList<>();
        new MatrixChecks(byName, findings::add).run();

        assertThat(server.received("login")).hasSize(1);
        assertThat(findings).contains(Finding.ok("Matrix login", "@bot:hs, on the device ONE"));
    }

    @Test
    void anAddressWhereAHomeserverAnswersOrIsDownIsKept() {
        delegate(WELL_KNOWN, server.url().toString());
        assertThat(discovered()).isEqualTo(server.url());

        server.http.stubFor(get(VERSIONS).willReturn(okJson(json("{'versions':['v1.11']}"))));
        assertThat(discovered()).isEqualTo(website);
        server.http.stubFor(get(VERSIONS).willReturn(status(502)));
        assertThat(discovered()).isEqualTo(website);
    }

    @Test
    void aMissingOrMalformedDelegationIsIgnored() {
        assertThat(discovered()).isEqualTo(website);
        String withPassword = server.url().newBuilder().password("x").toString();
        for (String baseUrl : List.of("", "matrix", "mxc://hs", withPassword)) {
            delegate(WELL_KNOWN, baseUrl);
            assertThat(discovered()).isEqualTo(website);
        }
    }

    @Test
    void noLinkLeadsFromHttpsToHttp() {
        HttpUrl secure = HttpUrl.get("https://example.org");

        assertThat(HttpCallsKt.resolveSafely(secure, "http://matrix.example.org"))
                .isNull();
        assertThat(HttpCallsKt.resolveSafely(secure, "https://matrix.example.org"))
                .hasToString("https://matrix.example.org/");
    }

    private void delegate(String path, String baseUrl) {
        server.http.stubFor(
                get(path).willReturn(okJson(json("{'m.homeserver':{'base_url':'%s'}}".formatted(baseUrl)))));
    }

    private HttpUrl discovered() {
        try (AccountProbe probe = new AccountProbe(website)) {
            return probe.homeserverUrl();
        }
    }
}
