package ocbridge.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static ocbridge.e2e.AdminBrowser.button;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.SameSiteAttribute;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The console in a real browser. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsoleIT {
    private static final String MARKUP = "<img src=x onerror=\"document.title='hacked'\">";

    Account bot;
    Daemon daemon;
    AdminBrowser browser;
    Page page;

    OpenCodeServer openCode() {
        return Shared.openCode();
    }

    String pathField() {
        return "path";
    }

    @BeforeAll
    void start() {
        bot = Shared.synapse().register("console");
        daemon = Shared.withMatrix(Daemon.using(Shared.RIG, openCode()).set("POLL_MS", 500), bot)
                .up();
        browser = new AdminBrowser();
        page = browser.signIn(daemon);
    }

    @AfterEach
    void nothingWasThrownOrRefused() {
        assertThat(browser.errors).isEmpty();
    }

    @AfterAll
    void stop() {
        browser.close();
        daemon.close();
    }

    @Test
    void aRoomsTurnStreamsThroughAReloadAndTwoTabsAgree() {
        String name = unique("Équipe") + MARKUP;
        Chat chat = Chat.open(Shared.plainUser(), NewRoom.plain(name), bot);
        chat.say("@slow 8");
        page.navigate("/");
        page.getByText(name).click();
        page.waitForLoadState();
        assertThat(page.locator(".answer")).containsText("word5");
        page.reload();
        assertThat(page.locator(".answer")).containsText("word1 word2");
        Page other = page.context().newPage();
        other.navigate(page.url());
        assertThat(other.locator("#heading .state")).hasText("idle");
        assertThat(other.locator(".answer")).hasText(Posts.slowText(8));

        Posts.provokeRequest(chat, "@bash echo approved-$((40 + 2))", 1);
        assertThat(other.locator(".request pre")).hasText("echo approved-$((40 + 2))");
        button(page, "Allow").click();
        chat.awaitNotice("#1 allowed");
        Posts.awaitText(chat, "approved-42");
        for (Page tab : List.of(page, other)) {
            assertThat(tab.locator(".request")).hasCount(0);
            assertThat(tab.locator(".answer").last()).containsText("approved-42");
            assertThat(tab.locator(".tool summary")).containsText("done");
        }
        assertThat(other.locator("#heading .state")).hasText("idle");
        assertThat(page.locator("#thread")).hasText(other.locator("#thread").textContent());
        assertThat(page.locator("img[src=x]")).hasCount(0);
        other.close();
    }

    @Test
    void theRoomAndTheBrowserShareOneGuardAndOneSetOfRequests() {
        String name = unique("shared");
        Chat chat = Chat.open(Shared.plainUser(), NewRoom.plain(name), bot);
        Posts.provokeRequest(chat, "@bash echo never", 1);
        page.navigate("/?search=" + name);
        page.getByText(name).click();
        page.waitForLoadState();
        send("too early");
        assertThat(page.locator("#outgoing .cause")).containsText("still running");
        assertThat(page.locator("#outgoing .text")).hasText("too early");
        String request = page.locator(".request").getAttribute("action");

        chat.say("!deny 1 not now");
        assertThat(page.locator(".request")).hasCount(0);
        assertThat(daemon.admin()
                        .with("Content-Type", "application/x-www-form-urlencoded")
                        .send("POST", request, "decision=allow")
                        .status())
                .isEqualTo(409);
        assertThat(page.locator("#heading .state")).hasText("idle");

        send("@question");
        chat.awaitNotice("From the console: @question");
        page.getByLabel("Blue").check();
        button(page, "Answer").click();
        assertThat(Posts.awaitText(chat, "tool said: User has answered").body()).contains("Blue");

        String key = unique("held");
        assertThat(page.locator("#heading .state")).hasText("idle");
        send("@hold " + key);
        MODEL.awaitRun(key);
        button(page, "Stop").click();
        chat.awaitNotice("Stopped");
        assertThat(page.locator(".note.warning")).hasText("Stopped.");
        button(page, "Reset").click();
        chat.awaitNotice("Session forgotten");
        button(page, "Forget").click();
        assertThat(page.locator("#table")).not().containsText(name);
    }

    @Test
    void aConversationBegunHereShowsFilesCommandsReasoningAndDiffs() throws IOException {
        Path folder = Files.createDirectories(openCode().workspace().resolve("notes de l'été"));
        Files.writeString(
                folder.resolve("plan.md"), "# Plan\n\nShip on **Friday**.\n\n" + MARKUP + " [x](javascript:alert(1))");
        Files.writeString(
                openCode().workspace().resolve("quarry.lua"),
                "local depth = 12\nfor _ = 1, depth do\n  turtle.digDown()\n  turtle.down()\nend\n");
        Files.copy(Installed.inProject("console/src/main/web/page/icon.svg"), folder.resolve("icon.svg"));
        startConversation();

        page.locator("#prompt").pressSequentially("Read @plan");
        page.getByRole(AriaRole.OPTION).getByText("plan.md").waitFor();
        page.keyboard().press("Enter");
        assertThat(page.locator("#prompt")).hasValue("Read @\"notes de l'été/plan.md\" ");
        page.keyboard().press("Enter");
        assertThat(page.locator(".attached")).containsText("plan.md");
        assertThat(page.locator(".answer strong")).hasText("Friday");
        assertThat(page.locator("#thread img, #thread a[href^=javascript]")).hasCount(0);
        awaitIdle();

        page.locator("#prompt").pressSequentially("/gre");
        page.getByRole(AriaRole.OPTION).getByText("/greet").click();
        page.keyboard().type("Alex\n");
        assertThat(page.locator(".answer").last()).hasText("echo: greet Alex");
        awaitIdle();
        send("@think");
        assertThat(page.locator(".reasoning:not([open]) p")).hasText("Let me think.");
        awaitIdle();
        send("@tool read " + Json.object().put(pathField(), "quarry.lua"));
        assertThat(page.locator(".tool .done")).hasCount(1);
        awaitIdle();
        send("@tool edit "
                + Json.object()
                        .put(pathField(), "quarry.lua")
                        .put("oldString", "12")
                        .put("newString", "64"));
        assertThat(page.locator(".diff .added")).hasText("+local depth = 64");
        assertThat(page.locator(".diff .removed")).hasText("-local depth = 12");
        awaitIdle();
        send("@bash luacheck quarry.lua");
        button(page, "Deny").waitFor();
        AdminBrowser.photograph(page, "conversation");

        button(page, "Files").click();
        page.locator("#tree").getByText("notes de l'été").click();
        button(page, "plan.md").click();
        assertThat(page.frameLocator("#preview iframe").locator("h1")).hasText("Plan");
        assertThat(page.frameLocator("#preview iframe").locator("img")).hasCount(0);
        // The policy reports a handler as soon as the sanitizer parses it.
        browser.errors.removeIf(error -> error.contains("inline event handler"));
        button(page, "icon.svg").click();
        page.waitForFunction("() => document.querySelector('#preview img')?.naturalWidth > 0");
        button(page, "quarry.lua").click();
        assertThat(page.locator("#preview .code")).containsText("depth = 64");
        AdminBrowser.photograph(page, "workspace");

        String conversation = page.url();
        page.navigate("/");
        AdminBrowser.photograph(page, "sessions");

        // On v1, a turn left waiting would keep another test's away run from starting.
        page.navigate(conversation);
        button(page, "Stop").click();
        awaitIdle();
    }

    @Test
    void aPromptWhoseResponseIsLostRunsOnce() {
        String word = unique("once");
        startConversation();
        page.route(
                "**/prompt",
                route -> {
                    route.fetch();
                    route.abort();
                },
                new Page.RouteOptions().setTimes(1));
        send(word);
        assertThat(page.locator(".answer")).hasText("echo: " + word);
        page.reload();
        assertThat(page.locator("#outgoing")).isHidden();
        awaitIdle();

        send("@history");
        assertThat(page.locator(".answer").last()).hasText(word);
        awaitIdle();
    }

    @Test
    void theLinkThatUpPrintsWorksOnceAndTheThemeIsRemembered() {
        String link = Wait.until(
                        "the link",
                        () -> Pattern.compile("http\\S+/login#\\w+")
                                .matcher(daemon.log())
                                .results()
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow()
                .group();
        try (BrowserContext first = browser.window(daemon);
                BrowserContext second = browser.window(daemon)) {
            Page tab = first.newPage();
            tab.navigate(link);
            tab.locator("#table").waitFor();
            assertThat(first.cookies())
                    .singleElement()
                    .matches(cookie -> cookie.httpOnly && cookie.sameSite == SameSiteAttribute.STRICT);
            tab.locator("#theme").click();
            tab.reload();
            assertThat(tab.locator("html")).hasAttribute("data-theme", "dark");
            button(tab, "Sign out").click();
            tab.getByLabel("Admin token").waitFor();

            Page late = second.newPage();
            late.navigate(link);
            assertThat(late.locator("#toast")).containsText("link was used");
        }
    }

    @Test
    void anAwayRunIsStartedHereAndItsReportShown() {
        page.navigate("/");
        button(page, "Away run…").click();
        page.locator("#ticket").fill("@bash git push");
        button(page, "Start").click();

        assertThat(page.locator("#report")).containsText("publishing git is always refused");
        assertThat(page.locator("#prompt")).isDisabled();
    }

    void startConversation() {
        page.navigate("/");
        button(page, "New conversation").click();
        page.locator("#prompt:focus").waitFor();
    }

    void send(String prompt) {
        page.locator("#prompt").fill(prompt);
        button(page, "Send").click();
    }

    void awaitIdle() {
        assertThat(page.locator("#heading .state")).hasText("idle");
    }
}
