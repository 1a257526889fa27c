package ocbridge.e2e;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One daemon on two real OpenCodes, both of them defaults. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TwoOpenCodesIT {
    private static final int ROOMS = 50;

    private OpenCodeServer lab;
    private Account bot;
    private Daemon daemon;

    @BeforeAll
    void start() {
        lab = OpenCodeServer.start(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL);
        bot = Shared.synapse().register("bot");
        daemon = Shared.newDaemon(bot)
                .set("BACKENDS", "lab")
                .set("BACKEND_LAB_URL", lab.url())
                .set("BACKEND_LAB_PASSWORD", OpenCodeServer.PASSWORD)
                .set("DEFAULT_BACKEND", "opencode,lab")
                .serve();
    }

    @AfterAll
    void stop() {
        daemon.close();
        lab.close();
    }

    @Tag("slow") // CI has SeveralBackendsTest.
    @Test
    void fiftyRoomsAreSharedOutAndEachIsAnsweredOnce() {
        String key = unique("crowd");
        List<Chat> chats = IntStream.range(0, ROOMS)
                .parallel()
                .mapToObj(number -> RoomKind.PLAIN.openWith(bot))
                .toList();
        Wait.until(
                "both to be up",
                () -> metrics().contains("backend=\"lab\"} 1") && metrics().contains("backend=\"opencode\"} 1"));

        chats.forEach(chat -> chat.say(prompt(key, chat)));
        Wait.until("all to run at once", () -> MODEL.runsOf(key).size(), runs -> runs >= ROOMS);
        MODEL.release(key);

        for (Chat chat : chats) {
            assertThat(chat.awaitAnswers(1)).singleElement().asString().contains(chat.room());
        }
        assertThat(MODEL.runsOf(key)).hasSize(ROOMS);
        List<JsonNode> rows = rowsOf(chats);
        Map<String, Long> shares =
                rows.stream().collect(groupingBy(row -> row.path("backend").asText(), counting()));
        // A server that is slow to answer a probe is passed over, so a busy machine need not split them evenly.
        assertThat(shares).containsOnlyKeys("opencode", "lab");
        assertThat(shares.values()).allMatch(share -> share >= ROOMS / 5);
        assertThat(rows).hasSize(ROOMS).allSatisfy(row -> {
            OpenCodeServer server = row.path("backend").asText().equals("lab") ? lab : Shared.openCode();
            assertThat(server.session(row.path("sessionId").asText()).toString())
                    .contains(row.path("sessionId").asText());
        });
    }

    @Test
    void aRoomLeavesAFrozenBackendAndEveryViewShowsIt() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        assertThat(chat.provokeNotice("!backend nowhere")).contains("Nothing matches");
        assertThat(chat.provokeNotice("!Backend LAB")).contains("new session on lab");
        chat.ask("first");
        assertThat(chat.provokeNotice("!backend 2")).contains("Already on lab");
        assertThat(chat.ask("@history")).isEqualTo("first");
        assertThat(chat.provokeNotice("!status")).contains("Backend: lab");
        assertThat(daemon.run("sessions").output()).contains("BACKEND").containsPattern("(?m) lab *$");

        lab.whileFrozen(() -> {
            assertThat(chat.provokeNotice("!backend")).contains("1. opencode · up", "2. lab · down ✓");
            Http.Response ready = daemon.admin().get("/ready");
            assertThat(ready.status()).isEqualTo(200);
            assertThat(ready.json().path("backends").findValuesAsText("state")).containsExactly("up", "down");
            assertThat(RoomKind.PLAIN.openWith(bot).ask("new here")).isEqualTo("echo: new here");

            assertThat(chat.provokeNotice("!backend opencode")).contains("new session on opencode");
            assertThat(chat.ask("@history")).isEqualTo("(no history)");
        });
    }

    @Test
    void theConsolePicksABackend() {
        try (AdminBrowser browser = new AdminBrowser()) {
            Page page = browser.signIn(daemon);
            PlaywrightAssertions.assertThat(page.locator("#vital-backend-lab")).containsText("lab");
            page.setViewportSize(390, 800);
            AdminBrowser.button(page, "New conversation").click();
            page.locator("#pick-backend").click();
            page.getByRole(AriaRole.OPTION).getByText("lab").click();
            PlaywrightAssertions.assertThat(page.locator("#pick-backend")).hasText("lab");

            page.locator("#prompt").fill("hello");
            AdminBrowser.button(page, "Send").click();

            PlaywrightAssertions.assertThat(page.locator(".answer")).containsText("echo: hello");
            AdminBrowser.photograph(page, "backend");
            JsonNode row = daemon.admin().get("/api/sessions?limit=1").ok().get(0);
            assertThat(row.path("backend").asText()).isEqualTo("lab");
            assertThat(browser.errors).isEmpty();
        }
    }

    @Test
    void doctorChecksEachServerAndShowsNoPassword() {
        Rig.Finished doctor = Shared.newDaemon()
                .set("BACKENDS", "lab,locked")
                .set("BACKEND_LAB_URL", lab.url())
                .set("BACKEND_LAB_PASSWORD", OpenCodeServer.PASSWORD)
                .set("BACKEND_LOCKED_URL", lab.url())
                .set("BACKEND_LOCKED_PASSWORD", "hunter2")
                .run("doctor");

        assertThat(doctor.status()).isEqualTo(1);
        assertThat(doctor.output())
                .containsPattern("ok +backend lab +OpenCode 2")
                .containsPattern("FAIL +backend locked .*BACKEND_LOCKED_PASSWORD")
                .doesNotContain("hunter2", OpenCodeServer.PASSWORD);
    }

    private static String prompt(String key, Chat chat) {
        return "@hold " + key + " from " + chat.room();
    }

    private String metrics() {
        return daemon.admin().get("/metrics").body();
    }

    private List<JsonNode> rowsOf(List<Chat> chats) {
        List<String> rooms = chats.stream().map(Chat::room).toList();
        List<JsonNode> rows = new ArrayList<>();
        daemon.admin().get("/api/sessions?limit=100").ok().forEach(rows::add);
        return rows.stream()
                .filter(row -> rooms.contains(row.path("address").asText()))
                .toList();
    }
}
