package ocbridge.common.agent.opencode.client;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.absent;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.request;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.MappingBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.Secret;
import ocbridge.common.text.Json;
import okhttp3.HttpUrl;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * A server that answers as a real OpenCode did, and a client of it. A recording is {@code
 * recordings/GENERATION/NAME.json}: a list of exchanges, and the session and prompt that they are about.
 */
final class Replay implements AutoCloseable {
    static final Secret AUTHORIZATION = Endpoint.basic("opencode", new Secret("test-password"));

    record Recorded(Session session, MessageId prompt) {}

    final WireMockServer server =
            new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort().gzipDisabled(true));
    final OpenCodeClient client;
    private final String generation;

    Replay(String generation) {
        this.generation = generation;
        server.start();
        client = clientOf(server.port());
        play("server");
    }

    static OpenCodeClient clientOf(int port) {
        return new OpenCodeClient(
                new Endpoint(HttpUrl.get("http://127.0.0.1:" + port), AUTHORIZATION), Duration.ofSeconds(30));
    }

    /** Where two recordings answer the same request, the later one wins. */
    Recorded play(String name) {
        JsonNode recording = load(name);
        recording.path("exchanges").forEach(this::stub);
        return new Recorded(
                new Session(new SessionId(recording.path("session").asText()), "/workspace"),
                new MessageId(recording.path("prompt").asText()));
    }

    Reply read(String name) {
        Recorded turn = play(name);
        return client.read(turn.session(), turn.prompt());
    }

    JsonNode load(String name) {
        try (InputStream file =
                Replay.class.getResourceAsStream("/recordings/%s/%s.json".formatted(generation, name))) {
            return Json.MAPPER.readTree(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of the query, only the place in a list counts, so that page sizes can be tuned without recording again. */
    private void stub(JsonNode exchange) {
        HttpUrl url = HttpUrl.get("http://127.0.0.1" + exchange.path("url").asText());
        MappingBuilder stub = request(exchange.path("method").asText(), urlPathEqualTo(url.encodedPath()));
        for (String name : List.of("cursor", "before")) {
            String place = url.queryParameter(name);
            stub.withQueryParam(name, place == null ? absent() : equalTo(place));
        }
        JsonNode body = exchange.path("body");
        var response = aResponse()
                .withStatus(exchange.path("status").asInt())
                .withHeader("Content-Type", exchange.path("contentType").asText())
                .withBody(body.isTextual() ? body.asText() : body.toString());
        exchange.path("headers")
                .properties()
                .forEach(header ->
                        response.withHeader(header.getKey(), header.getValue().asText()));
        server.stubFor(stub.willReturn(response));
    }

    static Failure failureOf(ThrowingCallable call) {
        BridgeException thrown = catchThrowableOfType(BridgeException.class, call);
        assertThat(thrown).as("the call's failure").isNotNull();
        return thrown.failure();
    }

    @Override
    public void close() {
        client.close();
        server.stop();
    }
}
