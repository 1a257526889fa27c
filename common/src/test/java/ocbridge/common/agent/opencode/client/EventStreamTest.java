package ocbridge.common.agent.opencode.client;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.SessionId;
import ocbridge.common.concurrent.PooledScheduler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventStreamTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Replay replay = new Replay("v2");
    private final PooledScheduler scheduler = new PooledScheduler("events", 1);
    private final List<AgentEvent> heard = new CopyOnWriteArrayList<>();
    private final EventStream stream = new EventStream(replay.client, scheduler, PATIENCE, heard::add);
    private final AgentEvent turnEnded =
            new AgentEvent.Changed(replay.play("events").session().id());
    private final String recorded =
            replay.load("events").at("/exchanges/0/body").asText();

    @AfterEach
    void close() {
        stream.close();
        scheduler.close();
        replay.close();
    }

    @Test
    void tellsOfTheConnectionAndThenOfTheEndOfATurn() {
        stream.start();
        await().atMost(PATIENCE).until(() -> heard.contains(turnEnded));
        assertThat(heard.get(0)).isEqualTo(new AgentEvent.Connected());
    }

    @Test
    void readsPastHeartbeatsUnknownTypesAndBrokenFrames() {
        serve(
                ": heartbeat\n\ndata: {\"type\":\"session.novelty\",\"data\":{\"sessionID\":\"ses_other\"}}\n\ndata: {broken\n\n"
                        + recorded);
        stream.start();
        await().atMost(PATIENCE).until(() -> heard.contains(turnEnded));
        assertThat(heard.get(0)).isEqualTo(new AgentEvent.Connected());
        assertThat(heard).doesNotContain(new AgentEvent.Changed(new SessionId("ses_other")));
    }

    @Test
    void reconnectsWhenTheStreamStallsWithItsSocketOpen() throws IOException {
        byte[] greeting = recorded.substring(0, recorded.indexOf("\n\n") + 2).getBytes(UTF_8);
        // WireMock cannot leave a response open. Here each stream gets its first frame, and then nothing.
        HttpServer stalling = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        stalling.createContext("/api/event", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(greeting);
            exchange.getResponseBody().flush();
        });
        stalling.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        stalling.start();
        try (OpenCodeClient client = Replay.clientOf(stalling.getAddress().getPort());
                EventStream stalled = new EventStream(client, scheduler, Duration.ofMillis(300), heard::add)) {
            stalled.start();
            await().atMost(PATIENCE).until(() -> heard.size() >= 2);
            assertThat(heard).containsOnly(new AgentEvent.Connected());
        } finally {
            stalling.stop(0);
        }
    }

    private void serve(String frames) {
        replay.server.stubFor(any(urlPathEqualTo("/api/event"))
                .willReturn(aResponse()
                        .withHeader("Content-Type", "text/event-stream")
                        .withBody(frames)));
    }
}
