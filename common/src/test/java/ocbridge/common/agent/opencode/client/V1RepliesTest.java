package ocbridge.common.agent.opencode.client;

import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.stubbing.Scenario;
import java.util.Set;
import ocbridge.common.agent.LiveActivity;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.failure.Failure;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class V1RepliesTest {
    @AutoClose
    private final Replay replay = new Replay("v1");

    @Test
    void detectsTheGeneration() {
        assertThat(replay.client.info()).isEqualTo(new ServerInfo(ServerInfo.Generation.V1, "1.19.5"));
    }

    @ParameterizedTest
    @CsvSource({
        "reasoning, thought about it",
        "pages, echo: first",
        "tool, 'Running it.\n\ntool said: hi'",
    })
    void theReplyIsTheTextThatAnswersOurOwnPrompt(String recording, String text) {
        Reply reply = replay.read(recording);
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(reply.text()).isEqualTo(text);
    }

    @Test
    void aTurnGoesOnAfterCompactingAndTheSummaryIsLeftOut() {
        Reply reply = replay.read("compacted");
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(reply.text()).startsWith("Running it.\n\necho: Continue").doesNotContain("Scripted summary");
    }

    @Test
    void aRefusalEndsTheTurnUnlessItHasAReason() {
        assertThat(replay.read("rejected").verdict()).isEqualTo(new Reply.Failed(Failure.Kind.TOOL_DENIED, ""));
        assertThat(replay.read("rejected-with-reason").verdict()).isEqualTo(Reply.Stage.ANSWERED);
    }

    @Test
    void anUnknownModelIsNamedAndThePreviousAnswerIsNotGiven() {
        Reply reply = replay.read("bad-model");
        assertThat(reply.verdict())
                .isEqualTo(new Reply.Failed(Failure.Kind.AGENT_FAILED, "Model not found: scripted/nope"));
        assertThat(reply.text()).isEmpty();
    }

    @Test
    void aProviderFailureHasItsStatusAndReason() {
        assertThat(replay.read("provider-401").verdict())
                .isEqualTo(new Reply.Failed(Failure.Kind.AGENT_FAILED, "HTTP 401, scripted failure 401"));
    }

    @Test
    void aRetryShowsItsCause() {
        Session session = replay.play("retrying").session();
        assertThat(replay.client
                        .require(LiveActivity.class)
                        .peek(session)
                        .retryCause()
                        .detail())
                .isEqualTo("scripted failure 500");
        assertThat(replay.client.activeSessions(Set.of("/workspace"))).containsExactly(session.id());
    }

    @ParameterizedTest
    @CsvSource({"interrupted, INTERRUPTED", "killed, OPEN", "unseen, UNSEEN"})
    void tellsApartTheTurnsThatHaveNoAnswer(String recording, Reply.Stage stage) {
        assertThat(replay.read(recording).verdict()).isEqualTo(stage);
    }

    @Test
    void aStaleSessionIsNotAMissingMessage() {
        assertThat(Replay.failureOf(() -> replay.read("stale-session")).kind()).isEqualTo(Failure.Kind.SESSION_GONE);
    }

    @Test
    void aSubagentThatWouldNotAskIsNotStarted() {

        replay.server.stubFor(post("/session").willReturn(okJson("{\"id\":\"ses_1\",\"directory\":\"/workspace\"}")));
        String agents = replay.load("server").at("/exchanges/1/body").toString();
        SessionSetup asking = new SessionSetup(new ToolPolicy.AskFirst(), null, null);

        replay.client.createSession("first", null, asking);
        replay.server.stubFor(get("/agent")
                .willReturn(okJson(agents.replace(
                        "\"bash\",\"pattern\":\"*\",\"action\":\"ask\"",
                        "\"bash\",\"pattern\":\"*\",\"action\":\"allow\""))));
        replay.client.createSession("second", null, asking);

        String denial = "{\"permission\":\"task\",\"pattern\":\"general\",\"action\":\"deny\"}";
        var sent = replay.server.findAll(postRequestedFor(urlPathEqualTo("/session")));
        assertThat(sent.get(0).getBodyAsString()).doesNotContain(denial);
        assertThat(sent.get(1).getBodyAsString()).contains(denial);
    }

    @Test
    void anInstanceBrokenByAnInterruptedStartIsMadeToLoadAgain() {
        replay.server.stubFor(get("/config/providers")
                .inScenario("broken")
                .whenScenarioStateIs(Scenario.STARTED)
                .willReturn(status(499)));
        replay.server.stubFor(post("/instance/dispose")
                .inScenario("broken")
                .willSetStateTo("mended")
                .willReturn(okJson("true")));

        assertThat(replay.client.require(ModelChoice.class).hasUsableModel(null))
                .isTrue();
        assertThat(replay.client.require(ModelChoice.class).hasUsableModel(null))
                .isTrue();

        replay.server.verify(1, postRequestedFor(urlPathEqualTo("/instance/dispose")));
    }
}
