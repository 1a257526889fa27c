package ocbridge.matrix.trixnity;

import static com.github.tomakehurst.wiremock.client.WireMock.absent;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.jsonResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.MappingBuilder;
import java.util.List;
import okhttp3.HttpUrl;

/** A homeserver under a path, as behind a reverse proxy. Its syncs are numbered: {@code s1}, {@code s2}, and so on. */
final class StubHomeserver implements AutoCloseable {
    static final String BOT = "@bot:hs";
    static final String ALICE = "@alice:hs";
    private static final String API = "/matrix/_matrix/client/v3/";
    private static final ObjectMapper JSON = new ObjectMapper();

    final WireMockServer http = new WireMockServer(options().dynamicPort().bindAddress("127.0.0.1"));
    private final PeerDevice phone = new PeerDevice(ALICE);
    private final String masterKey = PeerDevice.anySigningKey();
    private int syncs;

    StubHomeserver() {
        http.start();
        logsInAs("ONE");
        answer("account/whoami", 200, "{'user_id':'@bot:hs','device_id':'ONE'}");
        answer("profile/.*", 200, "{}");
        answer("user/.*/filter", 200, "{'filter_id':'1'}");
        answer("keys/upload", 200, "{'one_time_key_counts':{}}");
        answer("sendToDevice/.*", 200, "{}");
        answer("rooms/.*/send/.*", 200, "{'event_id':'$sent'}");
        grantsKeyClaims();
        publish("");
        http.addMockServiceRequestListener((request, response) -> {
            if (request.getUrl().endsWith("keys/upload")) {
                JsonNode keys = parse(request.getBodyAsString()).path("device_keys");
                if (keys.isObject()) {
                    publish(keys.get("device_id") + ":" + keys);
                }
            }
        });
        http.stubFor(to("sync").withQueryParam("since", absent()).willReturn(okJson(json("{'next_batch':'s0'}"))));
        idleAt("s0");
        historyAt("s0");
    }

    HttpUrl url() {
        return HttpUrl.get("http://127.0.0.1:" + http.port() + "/matrix");
    }

    void answer(String path, int status, String body) {
        http.stubFor(to(path).willReturn(jsonResponse(json(body), status)));
    }

    void logsInAs(String device) {
        answer(
                "login",
                200,
                "{'user_id':'@bot:hs','device_id':'%s','access_token':'for-%s'}".formatted(device, device));
    }

    void grantsKeyClaims() {
        answer(
                "keys/claim",
                200,
                "{'failures':{},'one_time_keys':{'@alice:hs':{'PHONE':{'signed_curve25519:A':%s}}}}"
                        .formatted(phone.oneTimeKey()));
    }

    void firstSync(String rooms) {
        http.stubFor(to("sync").withQueryParam("since", absent()).willReturn(okJson(sync("s" + syncs, rooms))));
    }

    /** Returns the position after it. */
    String nextSync(String rooms) {
        String since = "s" + syncs++;
        String next = "s" + syncs;
        idleAt(next);
        http.stubFor(to("sync").withQueryParam("since", equalTo(since)).willReturn(okJson(sync(next, rooms))));
        return next;
    }

    /** A null token is one that the request must not have. */
    void page(String from, String to, String body) {
        http.stubFor(to("rooms/.*/messages")
                .withQueryParam("dir", equalTo("b"))
                .withQueryParam("from", from == null ? absent() : equalTo(from))
                .withQueryParam("to", to == null ? absent() : equalTo(to))
                .willReturn(okJson(json(body))));
    }

    /** What the room held at that position, newest first. */
    void historyAt(String position, String... events) {
        page(position, null, "{'chunk':[%s]}".formatted(String.join(",", events)));
    }

    /** From now on the token is rejected: as one that has expired, or else as one whose device was logged out. */
    void reject(String token, boolean softLogout) {
        String error = "{'errcode':'M_UNKNOWN_TOKEN','error':'Invalid access token','soft_logout':%s}";
        http.stubFor(to(".*").atPriority(1)
                .withHeader("Authorization", equalTo("Bearer " + token))
                .willReturn(jsonResponse(json(error.formatted(softLogout)), 401)));
    }

    List<JsonNode> received(String path) {
        return http.findAll(anyRequestedFor(urlPathMatching(API + path))).stream()
                .map(request -> parse(request.getBodyAsString()))
                .toList();
    }

    static MappingBuilder to(String path) {
        return any(urlPathMatching(API + path));
    }

    /** Single quotes keep the tests readable. */
    static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static String sync(String next, String rooms) {
        return json("{'next_batch':'%s','rooms':{%s}}".formatted(next, rooms));
    }

    private void idleAt(String position) {
        http.stubFor(to("sync")
                .withQueryParam("since", equalTo(position))
                .willReturn(okJson(sync(position, "")).withFixedDelay(50)));
    }

    /** The account has an identity whose recovery key the bot lacks, so it goes on unsigned. */
    private void publish(String botDevice) {
        answer("keys/query", 200, """
                {'failures':{},'device_keys':{'@bot:hs':{%s},'@alice:hs':{'PHONE':%s}},
                 'master_keys':{'@bot:hs':{'user_id':'@bot:hs','usage':['master'],'keys':{'ed25519:%s':'%s'}}}}
                """.formatted(botDevice, phone.deviceKeys(), masterKey, masterKey));
    }

    @Override
    public void close() {
        http.stop();
    }
}
