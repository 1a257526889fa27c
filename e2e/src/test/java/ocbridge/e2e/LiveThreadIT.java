package ocbridge.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.AdminBrowser.button;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions.IsInViewportOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import ocbridge.e2e.fault.Fault;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.fault.Injection;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How changes reach a conversation's page, and what they leave alone. The test that kills the daemon comes last. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LiveThreadIT {
    private static final IsInViewportOptions WHOLLY = new IsInViewportOptions().setRatio(0.99);
    private static final String AT_END = "() => thread.scrollHeight - thread.scrollTop - thread.clientHeight < 2";

    FaultyProxy openCode;
    Daemon daemon;
    AdminBrowser browser;
    Page page;
    String frozenConversation;

    @BeforeAll
    void start() {
        openCode = new FaultyProxy(Shared.openCode());
        daemon = Daemon.using(Shared.RIG, openCode.url()).set("POLL_MS", 500).serve();
        browser = new AdminBrowser();
        page = browser.signIn(daemon);
    }

    @BeforeEach
    void startConversation() {
        page.setViewportSize(1280, 800);
        page.navigate("/");
        button(page, "New conversation").click();
        page.locator("#prompt:focus").waitFor();
    }

    @AfterEach
    void nothingWasThrownOrRefused() {
        assertThat(browser.errors).isEmpty();
    }

    @AfterAll
    void stop() {
        browser.close();
        daemon.close();
        openCode.close();
    }

    /** The daemon waits 15 s for the confirmation, so a later test looks at the outcome. */
    @Test
    @Order(1)
    void aStopThatOpenCodeDoesNotAnswerIsShownAsPending() {
        String key = unique("frozen");
        send("@hold " + key);
        MODEL.awaitRun(key);
        String session = page.locator("#session-id").textContent();
        openCode.inject(request -> request.path().contains(session), new Fault.Swallow());
        frozenConversation = page.url();

        button(page, "Stop").click();

        assertThat(page.locator("#working")).containsText("The agent has not confirmed");
    }

    @ParameterizedTest
    @ValueSource(ints = {1280, 390})
    @Order(2)
    void scrollingAndASelectionOutliveTheStreamingAndItsEnd(int width) {
        page.setViewportSize(width, 600);
        // The page acts for the reader, so that a slow machine does not miss the streaming.
        page.evaluate("""
                document.addEventListener('live-updated', () => queueMicrotask(() => {
                  const block = document.querySelector('.answer pre');
                  if (window.leftAt || !block?.textContent.includes('x=1') || block.textContent.includes('last')) return;
                  window.wasFollowing = thread.scrollHeight - thread.scrollTop - thread.clientHeight < 2;
                  block.scrollLeft = 120;
                  thread.scrollTop -= 10;
                  window.leftAt = thread.scrollTop;
                  const text = document.createTreeWalker(block, NodeFilter.SHOW_TEXT).nextNode();
                  getSelection().setBaseAndExtent(text, 0, text, 6);
                }))""");
        send("@drip\n\n" + "line\n".repeat(40) + "\n```python\nchosen=" + "9".repeat(300) + "\n" + "x=1\n ".repeat(60)
                + "last\n```");
        Locator block = page.locator(".answer pre");
        assertThat(block).containsText("last");
        awaitTurns(1);

        assertThat(page.evaluate("window.wasFollowing")).isEqualTo(true);
        assertThat(page.evaluate("getSelection().toString()")).isEqualTo("chosen");
        assertThat(page.evaluate("thread.scrollTop")).isEqualTo(page.evaluate("leftAt"));
        assertThat(block.evaluate("block => block.scrollLeft")).isEqualTo(120);
        assertThat(page.locator(".answer")).hasCount(1);
    }

    @Test
    @Order(2)
    void aGrowingComposerNeitherStopsTheFollowingNorCoversAnswerAndEveryFactFitsAPhone() {
        page.setViewportSize(390, 700);
        send("@drip " + "line\n\n\nline ".repeat(15));
        page.locator(".answer").waitFor();
        page.locator("#prompt").fill("draft\n".repeat(8));
        awaitTurns(1);
        page.waitForFunction(AT_END);

        send("@question");
        assertThat(button(page, "Answer")).isInViewport(WHOLLY);
        page.locator("#prompt").fill("draft\n".repeat(8));
        assertThat(button(page, "Answer")).isInViewport(WHOLLY);
        for (Locator fact : page.locator("#heading .facts > *").all()) {
            assertThat(fact).isInViewport(WHOLLY);
        }
        assertThat(page.locator("#heading .facts > :not(a)")).hasCount(6);
        button(page, "Dismiss").click();
    }

    @Test
    @Order(2)
    void turnsThatEndedBadlyStayMarkedAndEarlierMessagesKeepThePlace() {
        send("@fail 429");
        assertThat(page.locator("#working")).containsText("provider is failing (HTTP 429");
        button(page, "Stop").press("Enter");
        assertThat(page.locator("#heading .actions")).isFocused();
        send("@fail 401");
        assertThat(page.locator("#thread")).containsText("The agent failed. HTTP 401");
        send("@long 3000");
        assertThat(page.locator(".answer").last()).containsText("line 00050");
        String[] marks = {"Stopped.", "HTTP 401"};
        assertThat(page.locator(".note.warning:has(+ .by)")).containsText(marks);

        page.navigate(page.url() + "?messages=3");
        page.evaluate("thread.scrollTop = 0");
        Locator last = page.locator(".answer").last();
        double before = last.boundingBox().y;
        page.getByText("Show earlier messages").click();
        assertThat(page.locator(".note.warning:has(+ .by)").last()).containsText("HTTP 401");
        assertThat(last.boundingBox().y).isBetween(before - 1, before + 1);
    }

    @Test
    @Order(2)
    void aNewRequestsAllowButtonWaitsAMoment() {
        page.evaluate("""
                document.addEventListener('live-updated', () => {
                  window.firstDisabled ??= document.querySelector('[value=allow]')?.disabled;
                })""");
        send("@bash echo allowed");
        button(page, "Allow").click();

        assertThat(page.evaluate("firstDisabled")).isEqualTo(true);
        assertThat(page.locator("#prompt")).isFocused();
        assertThat(page.locator(".answer").last()).containsText("tool said: allowed");
    }

    @Test
    @Order(2)
    void hiddenTabsDoNotTakeTheStreamsFromEachOther() {
        List<Page> tabs = new ArrayList<>();
        List<String> streams = new ArrayList<>();
        for (int count = 0; count < 5; count++) {
            Page tab = page.context().newPage();
            tab.addInitScript("Object.defineProperty(document, 'hidden', { value: true, writable: true })");
            tab.onRequest(request -> streams.add(request.url()));
            tab.waitForResponse("**/events*", () -> tab.navigate("/"));
            tabs.add(tab);
        }
        // Longer than a displaced tab that is in view waits.
        page.waitForTimeout(1500);
        assertThat(streams).filteredOn(url -> url.contains("/events")).hasSize(5);

        Page first = tabs.get(0);
        first.waitForResponse(
                "**/events*",
                () -> first.evaluate("document.hidden = false; document.dispatchEvent(new Event('visibilitychange'))"));
        tabs.forEach(Page::close);
    }

    @Test
    @Order(2)
    void aPageIsLightAndMoreTabsThanConnectionsAllFollow() {
        send("@repeat64 " + Base64.getEncoder().encodeToString("![[]()".getBytes(UTF_8)) + " 10800");
        awaitTurns(1);
        send(ScriptedModel.saying("```python\nprint('hello')\n```"));
        awaitTurns(2);
        page.reload();
        page.locator(".answer code span").first().waitFor();
        Number bytes = (Number) page.evaluate("""
                performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)""");
        assertThat(bytes.intValue()).isBetween(10_000, 200_000);

        List<Page> tabs = new ArrayList<>();
        for (int count = 0; count < 6; count++) {
            Page tab = page.context().newPage();
            tab.navigate(page.url() + "?messages=3");
            tabs.add(tab);
        }
        send("to all tabs");
        for (Page tab : tabs) {
            assertThat(tab.locator(".answer").last()).hasText("echo: to all tabs");
            assertThat(tab.locator("#offline")).isHidden();
        }
        tabs.forEach(Page::close);
    }

    @Test
    @Order(2)
    void anIdlePageCallsNobodyAndItsStreamEndsWithTheSignOut() {
        send("hello");
        awaitTurns(1);
        String session = page.locator("#session-id").textContent();
        Page idle = browser.signIn(daemon);
        idle.waitForResponse("**/sessions/*/events?*", () -> idle.navigate(page.url()));
        List<String> fetched = new ArrayList<>();
        idle.onRequest(request -> fetched.add(request.url()));

        try (Injection reads =
                openCode.inject(request -> request.path().contains(session), new Fault.Delay(Duration.ZERO))) {
            startConversation();
            send("@slow 1");
            awaitTurns(1);
            assertThat(reads.hits()).isEmpty();
        }
        assertThat(idle.locator(".answer")).hasText("echo: hello");
        // The browser fetches the tab's icon when it likes, after the page has loaded.
        assertThat(fetched).filteredOn(url -> !url.endsWith("/icon.svg")).isEmpty();

        Page other = idle.context().newPage();
        other.navigate("/");
        button(other, "Sign out").click();
        idle.getByLabel("Admin token").waitFor();
        idle.context().close();
    }

    @Test
    @Order(3)
    void anUnconfirmedStopAndADeadDaemonAreSaid() {
        if (frozenConversation == null) {
            aStopThatOpenCodeDoesNotAnswerIsShownAsPending();
        }
        page.navigate(frozenConversation);
        assertThat(page.locator("#thread")).containsText("The agent did not confirm the stop");
        openCode.liftAll();
        Page front = page.context().newPage();
        front.navigate("/");
        Locator dot = front.locator(".dot.up").first();
        String green =
                dot.evaluate("dot => getComputedStyle(dot).backgroundColor").toString();

        daemon.kill();

        for (Page tab : List.of(page, front)) {
            assertThat(tab.locator("#offline")).hasText("The daemon does not answer.");
        }
        assertThat(dot).not().hasCSS("background-color", green);
        daemon.start();
        assertThat(front.locator("#offline")).isHidden();
        assertThat(dot).hasCSS("background-color", green);
    }

    private void send(String prompt) {
        assertThat(page.locator("#heading .state")).hasText("idle");
        page.locator("#prompt").fill(prompt);
        button(page, "Send").click();
    }

    private void awaitTurns(int count) {
        assertThat(page.locator("#heading .facts")).containsText(Pattern.compile("idle[^$]*\\s" + count + " turn"));
    }
}
