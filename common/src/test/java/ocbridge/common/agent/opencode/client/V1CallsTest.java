package ocbridge.common.agent.opencode.client;

import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.noContent;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.common.CoreFixture;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class V1CallsTest {
    private static final String PROMPT = "/session/ses_1/prompt_async";

    @AutoClose
    private final Replay replay = new Replay("v1");

    @Test
    void anIdThatWouldBeAnsweredWithoutEndIsNotSent() {
        assertThat(Replay.failureOf(() -> submitTo("1.18.14")).kind()).isEqualTo(Failure.Kind.UPSTREAM_REFUSED);
        replay.server.verify(0, postRequestedFor(urlPathEqualTo(PROMPT)));
    }

    @Test
    void theSameIdIsSentToAReleaseThatOrdersByTime() {
        submitTo("1.18.15");
        replay.server.verify(1, postRequestedFor(urlPathEqualTo(PROMPT)));
    }

    private void submitTo(String version) {
        replay.server.stubFor(get("/global/health")
                .willReturn(okJson(Json.write(Json.object().put("healthy", true).put("version", version)))));
        replay.server.stubFor(post(PROMPT).willReturn(noContent()));
        replay.client.submit(
                new Session(new SessionId("ses_1"), "/workspace"),
                CoreFixture.setup(new ToolPolicy.NoTools()),
                MessageId.generate(),
                "again",
                List.of());
    }
}
