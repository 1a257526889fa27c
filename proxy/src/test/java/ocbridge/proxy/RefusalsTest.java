package ocbridge.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is refused before OpenCode hears of it. */
class RefusalsTest {
    private static RunningProxy proxy;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        proxy = new RunningProxy(folder, Map.of());
    }

    @AfterAll
    static void stop() {
        proxy.close();
    }

    @AfterEach
    void nothingRan() {
        assertThat(proxy.openCode.prompts).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Accept,*/*",
        "Authorization,Bearer wrong",
        "Authorization,Bearer",
        "Authorization,turtle-token",
        "Authorization,Basic turtle-token",
        "X-Proxy-Token,turtle-toke",
        "X-Proxy-Token,TURTLE-TOKEN",
        "X-Proxy-Token,''"
    })
    void aMissingOrWrongTokenIsUnauthorized(String header, String value) {
        for (String path : List.of("/ask", "/session", "/ask?token=" + RunningProxy.TOKEN)) {
            proxy.send(proxy.to(path)
                            .header(header, value)
                            .POST(HttpRequest.BodyPublishers.ofString("{\"prompt\":\"hi\"}")))
                    .assertError(401, "unauthorized");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{",
                "[]",
                "null",
                "prompt=hi",
                "{}",
                "{\"prompt\":\" \\n\"}",
                "{\"prompt\":5}",
                "{\"prompt\":\"hi\"} x",
                "{\"prompt\":\"\\ud83d\"}",
                "{\"prompt\":\"hi\",\"sessionId\":7}",
                "{\"prompt\":\"hi\",\"turtleId\":{}}"
            })
    void aMalformedBodyIsInvalid(String body) {
        proxy.post("/ask", body).assertError(400, "invalid_request");
    }

    @Test
    void aBodyThatIsNotUtf8SaysSo() {
        byte[] body = "{\"prompt\":\"été\"}".getBytes(StandardCharsets.ISO_8859_1);
        RunningProxy.Response response = proxy.post("/ask", HttpRequest.BodyPublishers.ofByteArray(body));
        response.assertError(400, "invalid_request");
        assertThat(response.text("message")).contains("UTF-8");
    }

    @Test
    void deepNestingAndLongLabelsAreInvalid() {
        proxy.post("/ask", "[".repeat(30_000)).assertError(400, "invalid_request");
        proxy.ask(Map.of("prompt", "hi", "turtleId", "x".repeat(201))).assertError(400, "invalid_request");
    }

    @Test
    void aPromptOverTheLimitIsTooLong() {
        proxy.ask(Map.of("prompt", "x".repeat(8193))).assertError(413, "prompt_too_long");
    }

    @Test
    void aBodyOverTheLimitIsTooLongWhetherOrNotItsLengthIsDeclared() {
        String body = "{\"prompt\":\"hi\"}" + " ".repeat(65_536);
        proxy.post("/ask", body).assertError(413, "prompt_too_long");
        proxy.post(
                        "/ask",
                        HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8))))
                .assertError(413, "prompt_too_long");
    }

    @Test
    void aSessionThatTheProxyDidNotMakeIsExpired() {
        proxy.ask(Map.of("prompt", "hi", "sessionId", "ses_other")).assertError(410, "session_expired");
    }

    @ParameterizedTest
    @CsvSource({"GET,/", "GET,/ask", "OPTIONS,/ask", "POST,/health", "DELETE,/session"})
    void anUnknownRouteIsNotFound(String method, String path) {
        proxy.send(proxy.to(path).method(method, HttpRequest.BodyPublishers.noBody()))
                .assertError(404, "not_found");
    }

    @Test
    void eachRequestHasAnIdOfItsOwn() {
        assertThat(Stream.of(1, 2).map(n -> proxy.send(proxy.to("/")).headers().firstValue("x-request-id")))
                .doesNotHaveDuplicates();
    }
}
