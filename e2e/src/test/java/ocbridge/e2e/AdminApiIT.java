package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.daemon;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import ocbridge.e2e.fault.Fault;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The admin's port, as scripts, strangers and the command line meet it. */
class AdminApiIT {
    private static final String FORM = "application/x-www-form-urlencoded";

    private final Http admin = daemon().admin();
    private final TurtleClient turtle = TurtleClient.of(daemon());

    @ParameterizedTest
    @ValueSource(strings = {"/api/sessions", "/api/tokens", "/metrics", "/ready", "/ui/overview/events"})
    void onlyTheAdminTokenOpensItAndOnlyOnItsOwnPort(String path) {
        Http stranger = new Http(daemon().adminUrl());

        assertThat(stranger.get(path).status()).isEqualTo(401);
        assertThat(stranger.bearer(Daemon.PROXY_TOKEN).get(path).status()).isEqualTo(401);
        assertThat(stranger.get("/assets/.." + path).status()).isGreaterThanOrEqualTo(400);
        assertThat(new Http(daemon().url())
                        .bearer(daemon().adminToken())
                        .get(path)
                        .status())
                .isEqualTo(404);
    }

    @Test
    void aCookieCountsOnlyFromTheConsolesOwnPages() throws IOException {
        Http browser = new Http(daemon().adminUrl()).with("Content-Type", FORM);
        Http own = browser.with("Origin", daemon().adminUrl());
        assertThat(own.send("POST", "/login", "token=" + Daemon.PROXY_TOKEN).status())
                .isEqualTo(403);
        var issued =
                own.send("POST", "/login", "token=" + daemon().adminToken()).headers();
        String cookie = issued.firstValue("Set-Cookie").orElseThrow().split(";")[0];
        assertThat(own.with("Cookie", cookie).send("POST", "/ui/sessions", "").status())
                .isEqualTo(401);
        own = own.with("X-Page-Key", issued.firstValue("X-Page-Key").orElseThrow());

        assertThat(browser.with("Cookie", cookie)
                        .send("POST", "/ui/sessions", "")
                        .status())
                .isEqualTo(403);
        assertThat(browser.with("Cookie", cookie)
                        .with("Origin", "http://127.0.0.1:1")
                        .send("POST", "/ui/sessions", "")
                        .status())
                .isEqualTo(403);
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(),
                URI.create(daemon().adminUrl()).getPort())) {
            socket.getOutputStream()
                    .write(("GET / HTTP/1.0\r\nHost: rebound.example\r\nCookie: " + cookie + "\r\n\r\n")
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains(" 403 ", "ADMIN_PUBLIC_URL");
        }
        assertThat(own.with("Cookie", cookie).send("POST", "/logout", "").status())
                .isEqualTo(204);
        assertThat(own.with("Cookie", cookie).get("/api/sessions").status()).isEqualTo(401);
    }

    @Test
    void theTableIsSearchedAndPaged() {
        String name = unique("100%");
        List.of("a", "b", "c").forEach(suffix -> turtle.createSession(name + suffix));
        String search = "/api/sessions?search=" + URLEncoder.encode(name.toUpperCase(Locale.ROOT), UTF_8);

        assertThat(admin.get(search).ok().findValuesAsText("name")).containsExactly(name + "c", name + "b", name + "a");
        assertThat(admin.get(search + "&limit=1&offset=1").ok().findValuesAsText("name"))
                .containsExactly(name + "b");
        assertThat(admin.get(search + "&limit=-1").status()).isEqualTo(400);
    }

    @Test
    void theCommandLineShowsStopsAndForgets() {
        String key = unique("held");
        String session = turtle.createSession(key);
        turtle.ask(session, "hello").ok();
        String job = turtle.submit(Json.object().put("sessionId", session).put("prompt", "@hold " + key));
        MODEL.awaitRun(key);
        String id = admin.get("/api/sessions?search=" + key).ok().at("/0/id").asText();

        assertThat(daemon().run("sessions", "show", id).output()).contains(session, "running", "scripted/echo", "done");
        assertThat(daemon().run("sessions", "forget", id).errors()).contains("stop it first");
        assertThat(daemon().run("sessions", "stop", id).status()).isZero();
        turtle.await(job, "stopped");
        assertThat(daemon().run("sessions", "forget", id).status()).isZero();
        assertThat(admin.get("/api/sessions/" + id).status()).isEqualTo(404);
        assertThat(turtle.ask(session, "again").field("code")).isEqualTo("session_expired");
    }

    @Test
    void metricsCountTurnsBySurfaceAndOutcome() {
        String failed = "ocbridge_turns_total{outcome=\"failed\",surface=\"turtle\"}";
        double before = metric(failed);
        turtle.ask("@fail 401");

        Wait.until("the count", () -> metric(failed), now -> now == before + 1);
        Wait.until("readiness", () -> admin.get("/ready").status(), status -> status == 200);
        assertThat(admin.get("/metrics").body())
                .contains(
                        "ocbridge_up{part=\"matrix\"} 1",
                        "ocbridge_up{part=\"opencode\"} 1",
                        "ocbridge_turn_duration_seconds_bucket",
                        "ocbridge_requests_open",
                        "ocbridge_outbox_depth");
    }

    @Test
    void readinessFailsWhenSyncGoesSilent() {
        Account bot = Shared.synapse().register("silent");
        try (FaultyProxy proxy = new FaultyProxy(Shared.synapse());
                Daemon own = Shared.newDaemon(new Account(proxy.url(), bot.id(), bot.password()))
                        .serve()) {
            Wait.until("readiness", () -> own.admin().get("/ready").status(), status -> status == 200);
            proxy.inject(request -> request.path().endsWith("/sync"), new Fault.Swallow());

            Wait.until("a 503", () -> own.admin().get("/ready").status(), status -> status == 503);
            proxy.liftAll();
            Wait.until("readiness", () -> own.admin().get("/ready").status(), status -> status == 200);
        }
    }

    private double metric(String series) {
        return admin.get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(series))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElseThrow();
    }
}
