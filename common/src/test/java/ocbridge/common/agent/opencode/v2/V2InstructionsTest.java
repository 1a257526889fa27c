package ocbridge.common.agent.opencode.v2;

import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.tomakehurst.wiremock.WireMockServer;
import java.time.Duration;
import java.util.List;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import okhttp3.HttpUrl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class V2InstructionsTest {
    private static final SessionId SESSION = new SessionId("ses_1");

    @ParameterizedTest
    @CsvSource({"204, 2", "404, 2", "503, 3"})
    void theTextIsSentWhenItChangesOrAfterAnOutageAndNoRefusalFailsThePrompt(int status, int calls) {
        WireMockServer server =
                new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
        server.start();
        server.stubFor(any(anyUrl()).willReturn(status(status)));
        Endpoint endpoint = new Endpoint(HttpUrl.get("http://127.0.0.1:" + server.port()), null);
        try (OpenCodeHttp wire = new OpenCodeHttp(endpoint, Duration.ofSeconds(60))) {
            V2Instructions instructions = new V2Instructions(wire);

            List.of("", "one", "one", "two").forEach(text -> instructions.set(SESSION, text));

            assertThat(server.getAllServeEvents()).hasSize(calls);
        } finally {
            server.stop();
        }
    }
}
