package ocbridge.daemon.upgrade;

import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.serviceUnavailable;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.MappingBuilder;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import java.util.List;

/** Serves the keys that the release's homeserver had. Any other path gives a 503, as an OpenCode that is down would. */
final class RecordedHomeserver implements AutoCloseable {
    private static final String API = "/_matrix/client/v3/";

    private final WireMockServer http =
            new WireMockServer(options().dynamicPort().bindAddress("127.0.0.1"));

    RecordedHomeserver(JsonNode keys) {
        http.start();
        http.stubFor(any(anyUrl()).willReturn(serviceUnavailable()));
        answer(".*", "{}");
        answer("keys/query", keys.toString());
        answer("keys/upload", "{\"one_time_key_counts\":{}}");
        answer("keys/claim", "{\"failures\":{},\"one_time_keys\":{}}");
        answer("user/.*/filter", "{\"filter_id\":\"1\"}");
        answer("rooms/.*/send/.*", "{\"event_id\":\"$sent\"}");
        answer("rooms/.*/joined_members", """
                {"joined":{"@bot1:localhost":{},"@signed3:localhost":{}}}""");
        idle(to("sync"), "quiet");
    }

    String url() {
        return "http://127.0.0.1:" + http.port();
    }

    /** The event is dated now, so that the fixture's age does not matter. */
    void deliver(JsonNode event) {
        ObjectNode fresh = event.<ObjectNode>deepCopy().put("origin_server_ts", System.currentTimeMillis());
        idle(to("sync").withQueryParam("since", equalTo("delivered")), "delivered");
        http.stubFor(to("sync").withQueryParam("since", equalTo("quiet")).willReturn(okJson("""
                        {"next_batch":"delivered","rooms":{"join":{%s:{"timeline":{"events":[%s]}}}}}""".formatted(
                        event.get("room_id"), fresh))));
    }

    List<String> bodiesSentTo(String path) {
        return http.findAll(anyRequestedFor(urlPathMatching(API + path))).stream()
                .map(LoggedRequest::getBodyAsString)
                .toList();
    }

    private void idle(MappingBuilder sync, String position) {
        http.stubFor(sync.willReturn(
                okJson("{\"next_batch\":\"%s\"}".formatted(position)).withFixedDelay(100)));
    }

    private void answer(String path, String body) {
        http.stubFor(to(path).willReturn(okJson(body)));
    }

    private static MappingBuilder to(String path) {
        return any(urlPathMatching(API + path));
    }

    @Override
    public void close() {
        http.stop();
    }
}
