package ocbridge.common.agent.opencode.client;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.deleteRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.equalToJson;
import static com.github.tomakehurst.wiremock.client.WireMock.getRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.http.Fault;
import java.util.List;
import java.util.Set;
import ocbridge.common.CoreFixture;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.failure.Failure;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class V2CallsTest {
    private static final SessionSetup NO_TOOLS = CoreFixture.setup(new ToolPolicy.NoTools());

    @AutoClose
    private final Replay replay = new Replay("v2");

    private final OpenCodeClient client = replay.client;

    @Test
    void detectsTheGenerationAndSendsThePassword() {
        assertThat(client.info()).isEqualTo(new ServerInfo(ServerInfo.Generation.V2, "2.2.5"));
        replay.server.verify(getRequestedFor(urlPathEqualTo("/api/info"))
                .withHeader("Authorization", equalTo(Replay.AUTHORIZATION.value())));
    }

    @Test
    void createsASessionWithItsTitleAndRules() {
        Session recorded = replay.play("plain").session();
        assertThat(client.createSession("Café", "/workspace", NO_TOOLS)).isEqualTo(recorded);
        replay.server.verify(
                postRequestedFor(urlPathEqualTo("/api/session")).withRequestBody(equalToJson("""
                {"title": "Café", "location": {"directory": "/workspace"},
                 "permissions": [{"action": "*", "resource": "*", "effect": "deny"}]}""", false, true)));
    }

    @Test
    void queuesThePromptUnderOurOwnId() {
        Replay.Recorded turn = replay.play("plain");
        submit(turn);
        replay.server.verify(
                1,
                postRequestedFor(urlPathMatching(".*/prompt"))
                        .withRequestBody(equalToJson("""
                {"id": "%s", "text": "été", "delivery": "queue"}""".formatted(turn.prompt().value()), false, true)));
    }

    @Test
    void aPromptWhoseAnswerIsLostIsNotSentAgain() {
        Replay.Recorded turn = replay.play("plain");
        replay.server.stubFor(
                any(urlPathMatching(".*/prompt")).willReturn(aResponse().withFault(Fault.EMPTY_RESPONSE)));
        assertThat(Replay.failureOf(() -> submit(turn)).kind()).isEqualTo(Failure.Kind.UPSTREAM_SILENT);
        replay.server.verify(1, postRequestedFor(urlPathMatching(".*/prompt")));
    }

    @Test
    void listsTheSessionsAtWork() {
        Session running = replay.play("running").session();
        assertThat(client.activeSessions(Set.of("/workspace"))).containsExactly(running.id());
    }

    @Test
    void anInterruptDropsThePromptsThatWait() {
        Replay.Recorded turn = replay.play("waiting");
        client.interrupt(turn.session());
        replay.server.verify(
                1,
                deleteRequestedFor(urlPathMatching(".*/inbox/" + turn.prompt().value())));
        replay.server.verify(1, postRequestedFor(urlPathMatching(".*/interrupt")));
    }

    @Test
    void aDeletedSessionIsGoneOnEveryCall() {
        Replay.Recorded turn = replay.play("stale-session");
        assertThat(List.of(
                        Replay.failureOf(() -> client.prepare(turn.session(), NO_TOOLS)),
                        Replay.failureOf(() -> submit(turn)),
                        Replay.failureOf(() -> client.read(turn.session(), turn.prompt()))))
                .containsOnly(new Failure(Failure.Kind.SESSION_GONE));
    }

    @Test
    void aMissingFolderIsNamedAndIsNotAStaleSession() {
        Replay.Recorded turn = replay.play("missing-folder");
        assertThat(Replay.failureOf(() -> submit(turn)))
                .isEqualTo(new Failure(Failure.Kind.FOLDER_GONE, "/workspace/missing"));
    }

    @Test
    void aWrongPasswordIsNamed() {
        replay.play("wrong-password");
        assertThat(Replay.failureOf(client::info).kind()).isEqualTo(Failure.Kind.UPSTREAM_PASSWORD);
    }

    @Test
    void aClosedPortIsDown() {
        replay.server.stop();
        assertThat(Replay.failureOf(client::info).kind()).isEqualTo(Failure.Kind.UPSTREAM_DOWN);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 404, 502})
    void aPageFromAReverseProxyIsAnOutageAndIsNotQuoted(int status) {
        Replay.Recorded turn = replay.play("plain");
        client.info();
        replay.server.stubFor(any(anyUrl())
                .willReturn(aResponse()
                        .withStatus(status)
                        .withHeader("Content-Type", "text/html")
                        .withBody("<html>nginx</html>")));
        assertThat(List.of(
                        Replay.failureOf(() -> client.activeSessions(Set.of("/workspace"))),
                        Replay.failureOf(() -> client.read(turn.session(), turn.prompt()))))
                .containsOnly(new Failure(Failure.Kind.UPSTREAM_SILENT, "HTTP " + status));
    }

    private void submit(Replay.Recorded turn) {
        client.submit(turn.session(), NO_TOOLS, turn.prompt(), "été", List.of());
    }
}
