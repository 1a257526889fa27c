package ocbridge.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static ocbridge.e2e.AdminBrowser.button;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.gson.JsonParser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The front page, signing in and the error pages, in a real browser. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FrontPageIT {
    private FaultyProxy homeserver;
    private Account bot;
    private Daemon daemon;
    private TurtleClient turtle;
    private AdminBrowser browser;
    private Page page;

    @BeforeAll
    void start() {
        bot = Shared.synapse().register("front");
        homeserver = new FaultyProxy(Shared.synapse());
        daemon = Shared.newDaemon(new Account(homeserver.url(), bot.id(), bot.password()))
                .serve();
        turtle = TurtleClient.of(daemon);
        browser = new AdminBrowser();
        page = browser.signIn(daemon);
    }

    @AfterEach
    void nothingWasThrownOrRefused() {
        page.setViewportSize(1280, 800);
        page.mouse().move(0, 0);
        assertThat(browser.errors).isEmpty();
    }

    @AfterAll
    void stop() {
        browser.close();
        daemon.close();
        homeserver.close();
    }

    @Test
    void whatWaitsIsPinnedAndCountedHoweverManyCameSince() {
        String name = unique("waits");
        Chat chat = Chat.open(Shared.plainUser(), NewRoom.plain(name), bot);
        page.navigate("/");
        Posts.provokeRequest(chat, "@bash echo never", 1);
        IntStream.range(0, 26).forEach(unused -> newConversation());

        assertThat(page.locator("#rows tr")).hasCount(26);
        assertThat(page.locator("#rows tr").first()).containsText(name);
        assertThat(page).hasTitle("(1 waiting) Sessions · ocbridge");
        page.locator("#search").fill("en attente");
        assertThat(page.locator("#rows a")).hasText(new String[] {name});

        page.navigate("/?page=99");
        assertThat(page.locator("#paging")).containsText("Page 2");
        assertThat(page.locator("#none")).hasCount(0);
        chat.say("!stop");
        assertThat(page).hasTitle("Sessions · ocbridge");
    }

    @Test
    void rowsHoldStillUnderThePointerAndStopNamesItsRow() {
        for (int width : List.of(1280, 390)) {
            String aimedAt = unique("aimed");
            String other = unique("other");
            String job = startTurn(aimedAt);
            page.setViewportSize(width, 900);
            page.navigate("/");
            Locator stop = row(aimedAt).getByText("Stop");
            stop.hover();
            BoundingBox place = stop.boundingBox();

            String otherJob = startTurn(other);
            assertThat(page).hasTitle("(2 running) Sessions · ocbridge");
            page.mouse().click(place.x + place.width / 2, place.y + place.height / 2);

            assertThat(page.locator("#toast")).containsText("Stopping “" + aimedAt + "” (#");
            turtle.await(job, "stopped");
            assertThat(row(aimedAt).locator(".state")).hasText("idle");
            assertThat(row(aimedAt).locator(":focus")).hasCount(1);
            page.mouse().move(0, 0);
            assertThat(page.locator("#rows tr").first()).containsText(other);
            MODEL.release(other);
            turtle.await(otherJob, "done");
        }
    }

    @Test
    void rowsHoldStillUnderAFingerAndMoveOnAfterIt() {
        String touched = unique("touched");
        String other = unique("other");
        turtle.createSession(touched);
        page.navigate("/");
        BoundingBox place = row(touched).locator(".state").boundingBox();
        CDPSession screen = page.context().newCDPSession(page);
        touch(screen, "{type: touchStart, touchPoints: [{x: %d, y: %d}]}".formatted((int) place.x, (int) place.y));

        String job = startTurn(other);
        assertThat(page).hasTitle("(1 running) Sessions · ocbridge");
        assertThat(page.locator("#rows tr").first()).containsText(touched);

        touch(screen, "{type: touchCancel, touchPoints: []}");
        assertThat(page.locator("#rows tr").first()).containsText(other);
        MODEL.release(other);
        turtle.await(job, "done");
    }

    @Test
    void turtlesOfOneNameAreToldApartAndEveryFactFitsANarrowScreen() {
        String token = daemon.admin()
                .post(
                        "/api/tokens",
                        Json.object().put("name", "quarry").put("perMinute", 0).put("atOnce", 0))
                .field("token");
        ObjectNode ask = Json.object().put("turtleId", "33").put("prompt", "hello");
        String session = new TurtleClient(turtle.http().bearer(token)).ask(ask).field("sessionId");
        turtle.ask(ask).ok();
        turtle.createSession("Turtle 133");

        page.navigate("/?search=33");
        assertThat(page.locator("#rows .name").nth(0))
                .containsText(Pattern.compile("Turtle 33 #\\d+, token PROXY_TOKEN"));
        assertThat(page.locator("#rows .name").nth(1)).containsText(Pattern.compile("Turtle 33 #\\d+, token quarry"));
        for (int width : List.of(1024, 390)) {
            page.setViewportSize(width, 800);
            for (String fact : List.of(session, "scripted/echo")) {
                assertThat(row("quarry").getByText(fact)).isVisible();
            }
            assertThat(row("quarry").locator(".turns")).isVisible();
            assertThat(row("quarry")
                            .locator(".fact")
                            .evaluateAll("cells => cells.some(c => c.scrollWidth > c.clientWidth)"))
                    .as("whether a fact is cut")
                    .isEqualTo(false);
        }
        AdminBrowser.photograph(page, "search");
    }

    @Test
    void aRoomAndItsThreadsFollowARename() {
        Chat chat = Chat.open(Shared.plainUser(), NewRoom.plain(unique("Atelier")), bot);
        for (int thread = 0; thread < 2; thread++) {
            ObjectNode message = Json.object().put("msgtype", "m.text").put("body", "!status");
            message.putObject("m.relates_to").put("rel_type", "m.thread").put("event_id", chat.say("!status"));
            chat.user().send(chat.room(), "m.room.message", message);
        }
        page.navigate("/?search=equipe+d'ete");
        assertThat(page.locator("#none")).hasText("Nothing matches.");

        Shared.plainUser()
                .api()
                .send(
                        "PUT",
                        "/rooms/" + chat.room() + "/state/m.room.name",
                        Json.object().put("name", "Équipe d’été").toString())
                .ok();

        assertThat(page.locator("#rows a")).hasCount(3);
        assertThat(row("Équipe d’été › !status")).hasCount(2);
        assertThat(page.locator("#rows .name").allTextContents()).doesNotHaveDuplicates();
    }

    @Test
    void aDoubleClickMakesOneConversation() {
        int before = daemon.admin().get("/api/sessions").ok().size();
        page.navigate("/");

        button(page, "New conversation").evaluate("button => { button.click(); button.click(); }");

        page.waitForURL("**/sessions/*");
        assertThat(daemon.admin().get("/api/sessions").ok().size()).isEqualTo(before + 1);
    }

    @Test
    void aWrongAddressGivesAPageWithAWayBackAndAScriptItsJson() {
        Map.of("/sessions/99999", 404, "/sessions/abc", 400, "/?page=abc", 400, "/no/such/page", 404)
                .forEach((address, status) -> {
                    assertThat(page.navigate(address).status()).isEqualTo(status);
                    page.getByText("Back to the sessions").click();
                    page.locator("#table").waitFor();
                    assertThat(daemon.admin().get(address).field("message")).endsWith(".");
                });
        assertThat(daemon.admin()
                        .with("Accept", "text/html")
                        .get("/api/sessions/99999")
                        .field("message"))
                .isEqualTo("No conversation has that id.");
    }

    @Test
    void signInLeadsToThePageAskedForAndSignOutNeedsNoStorage() {
        String asked = newConversation();
        try (BrowserContext window = browser.window(daemon)) {
            Page tab = window.newPage();
            tab.navigate(asked);
            tab.getByLabel("Admin token").fill(daemon.adminToken());
            button(tab, "Sign in").click();
            assertThat(tab).hasURL(daemon.consoleUrl() + asked);
            String cookie =
                    window.cookies().get(0).name + "=" + window.cookies().get(0).value;

            tab.evaluate("localStorage.clear()");
            button(tab, "Sign out").click();

            tab.getByLabel("Admin token").waitFor();
            assertThat(new Http(daemon.adminUrl())
                            .with("Cookie", cookie)
                            .get("/api/sessions")
                            .status())
                    .isEqualTo(401);
        }
        assertThat(daemon.admin().get("/login?next=//elsewhere.invalid/").body())
                .contains("data-then=\"/\"");
    }

    @Test
    void anOutageOfMatrixIsASentenceInEnglishAndFrench() {
        page.navigate("/");
        Http french = daemon.admin().with("Accept-Language", "fr-CA, en;q=0.5").with("Accept", "text/html");

        homeserver.whileDown(() -> {
            assertThat(page.locator("#vital-matrix dd"))
                    .hasText("Not connected, and still trying: no answer from MATRIX_HOMESERVER_URL.");
            assertThat(french.get("/").body()).contains("MATRIX_HOMESERVER_URL ne répond pas", "Nouvelle conversation");
        });

        assertThat(page.locator("#vital-matrix dd")).hasText("syncing");
        assertThat(french.get("/sessions/99999").body()).contains("Aucune conversation ne porte ce numéro.");
    }

    /** Playwright can tap, but cannot keep a finger down. */
    private static void touch(CDPSession screen, String event) {
        screen.send("Input.dispatchTouchEvent", JsonParser.parseString(event).getAsJsonObject());
    }

    /** Returns its page's path. */
    private String newConversation() {
        return daemon.admin()
                .send("POST", "/ui/sessions", "")
                .headers()
                .firstValue("Location")
                .orElseThrow();
    }

    /** Starts a turn that lasts until the model releases that name, and returns its job. */
    private String startTurn(String name) {
        String job = turtle.submit(
                Json.object().put("sessionId", turtle.createSession(name)).put("prompt", "@hold " + name));
        MODEL.awaitRun(name);
        return job;
    }

    private Locator row(String text) {
        return page.locator("#rows tr").filter(new Locator.FilterOptions().setHasText(text));
    }
}
