package ocbridge.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AskingTest {
    @TempDir
    Path folder;

    private RunningProxy proxy;

    private void start(Map<String, String> settings) throws IOException {
        proxy = new RunningProxy(folder, settings);
    }

    @AfterEach
    void stop() {
        proxy.close();
    }

    @Test
    void eitherHeaderCarriesTheToken() throws IOException {
        start(Map.of());
        for (String[] headers : List.of(
                new String[] {"Authorization", "bearer " + RunningProxy.TOKEN},
                new String[] {"Authorization", "Basic b3RoZXI=", "X-Proxy-Token", RunningProxy.TOKEN})) {
            assertThat(proxy.send(proxy.to("/session").headers(headers).POST(HttpRequest.BodyPublishers.noBody()))
                            .text("sessionId"))
                    .startsWith("ses_");
        }
    }

    @Test
    void onlyASessionIdContinuesASession() throws IOException {
        start(Map.of());
        String session = proxy.ask(Map.of("prompt", "one", "turtleId", 7)).text("sessionId");
        assertThat(proxy.ask(Map.of("prompt", " été ", "sessionId", session)).json())
                .isEqualTo(Json.object()
                        .put("sessionId", session)
                        .put("reply", "été")
                        .put("truncated", false));
        assertThat(proxy.ask(Map.of("prompt", "three", "turtleId", 7)).text("sessionId"))
                .startsWith("ses_")
                .isNotEqualTo(session);
        assertThat(proxy.openCode.prompts).containsExactly("one", "été", "three");
    }

    @Test
    void theLongestPromptFitsEvenAsEscapedAccents() throws IOException {
        start(Map.of());
        assertThat(proxy.post("/ask", "{\"prompt\":\"" + "\\u00e9".repeat(8192) + "\"}")
                        .text("reply"))
                .isEqualTo("é".repeat(4096));
        assertThat(proxy.openCode.prompts).containsExactly("é".repeat(8192));
    }

    @Test
    void aReplyIsCutBetweenCharactersAndSaysSo() throws IOException {
        start(Map.of("MAX_REPLY_CHARS", "2"));
        RunningProxy.Response cut = proxy.ask(Map.of("prompt", "😀😀😀"));
        assertThat(cut.text("reply")).isEqualTo("😀😀");
        assertThat(cut.text("truncated")).isEqualTo("true");
        assertThat(proxy.ask(Map.of("prompt", "😀😀")).text("truncated")).isEqualTo("false");
    }

    @Test
    void aFailedTurnHidesTheProvidersDetailAndFreesItsSession() throws IOException {
        start(Map.of());
        RunningProxy.Response failed = proxy.ask(Map.of("prompt", "fail"));
        failed.assertError(502, "agent_failed");
        assertThat(failed.json().toString()).doesNotContain("provider detail");
        assertThat(proxy.ask(Map.of("prompt", "again", "sessionId", failed.text("sessionId")))
                        .text("reply"))
                .isEqualTo("again");
    }

    @Test
    void aSlowTurnTimesOutAndKeepsItsSessionBusy() throws IOException {
        start(Map.of("REQUEST_TIMEOUT_MS", "100"));
        RunningProxy.Response slow = proxy.ask(Map.of("prompt", "hang"));
        slow.assertError(504, "upstream_timeout");
        proxy.ask(Map.of("prompt", "again", "sessionId", slow.text("sessionId")))
                .assertError(409, "busy");
    }

    @Test
    void aSessionThatOpenCodeLostIsExpiredAndNotReplaced() throws IOException {
        start(Map.of());
        String session = proxy.post("/session", "{}").text("sessionId");
        proxy.openCode.delete(session);
        proxy.ask(Map.of("prompt", "hi", "sessionId", session)).assertError(410, "session_expired");
        assertThat(proxy.openCode.prompts).isEmpty();
    }

    @Test
    void whenOpenCodeIsDownHealthSaysSoAndPromptsFail() throws IOException {
        start(Map.of());
        String session = proxy.post("/session", "{}").text("sessionId");
        assertThat(proxy.send(proxy.to("/health")).text("opencode")).isEqualTo("up");
        proxy.openCode.close();

        RunningProxy.Response health = proxy.send(proxy.to("/health"));
        assertThat(health.status()).isEqualTo(200);
        assertThat(health.json()).isEqualTo(Json.object().put("proxy", "ok").put("opencode", "down"));
        proxy.post("/session", "{}").assertError(502, "upstream_down");
        proxy.ask(Map.of("prompt", "hi", "sessionId", session)).assertError(502, "upstream_down");
    }
}
