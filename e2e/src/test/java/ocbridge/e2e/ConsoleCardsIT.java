package ocbridge.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.AdminBrowser.button;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The entries of a conversation in a real browser: answers, tool calls and requests. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsoleCardsIT {
    private static final String CODE = "def dig():\n\n\n    return \"<b>\"";

    private final Path project = Shared.openCode().workspace();
    private Daemon daemon;
    private AdminBrowser browser;
    private Page page;

    @BeforeAll
    void start() {
        daemon = Shared.newDaemon().serve();
        browser = new AdminBrowser();
        page = browser.signIn(daemon);
        page.context().grantPermissions(List.of("clipboard-read"));
    }

    @BeforeEach
    void startConversation() {
        page.unrouteAll();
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
    }

    @Test
    void codeIsColouredUnderASelectionAndCopiedWithItsBlankLines() {
        List<Route> parsers = new ArrayList<>();
        page.route("**/assets/chunk-*", parsers::add);
        say("```py\n" + CODE + "\n```");
        awaitIdle();
        Locator code = page.locator(".answer code");
        assertThat(code).containsText("return");
        code.evaluate("code => getSelection().setBaseAndExtent(code.firstChild, 4, code.firstChild, 23)");
        page.waitForCondition(() -> !parsers.isEmpty());
        page.unrouteAll();

        assertThat(code.locator(".tok-keyword")).hasText(new String[] {"def", "return"});
        assertThat(page.evaluate("String(getSelection())")).isEqualTo("dig():\n\n\n    return");
        button(page, "Copy").click();
        assertThat(page.evaluate("navigator.clipboard.readText()")).isEqualTo(CODE);
    }

    @Test
    void aLinkOpensItsFileOrANewTab() throws IOException {
        String name = unique("l'été");
        Files.writeString(Files.createDirectory(project.resolve(name)).resolve("my app.py"), "linked = 1\n");
        say("[a file](%s/%s/my%%20app.py#L1) and [a site](%s/login)".formatted(project, name, daemon.adminUrl()));
        awaitIdle();
        String address = page.url();

        page.waitForPopup(() -> page.locator(".answer").getByText("a site").click())
                .close();
        page.locator(".answer").getByText("a file").click();

        assertThat(page.locator("#workspace")).containsText("linked = 1");
        assertThat(page).hasURL(address);
    }

    @Test
    void aCommandWaitsThenShowsItsOutputLiveAndEndsWithItsError() throws IOException {
        page.setViewportSize(390, 800);
        String signal = unique("signal");
        send(
                "@bash seq -f 'line %%g of the output' 1900; printf '\\033[31mred\\033[0m\\n'; until test -e %s; do sleep 0.1; done; printf 'Error: \\142oom' >&2; exit 3"
                        .formatted(signal));
        assertThat(page.locator(".tool summary .muted")).hasText("waiting");
        button(page, "Allow").click();

        Locator red = page.locator(".tool .output span[style]");
        assertThat(red).hasText("red");
        assertThat(red).hasCSS("color", "rgb(194, 47, 47)");
        assertThat(page.locator(".tool summary .muted")).hasText("running");
        assertThat(red).isInViewport();
        red.selectText();
        Files.createFile(project.resolve(signal));

        assertThat(page.locator(".tool summary .muted")).hasText("failed");
        assertThat(page.locator(".tool .output")).containsText("Error: boom");
        assertThat(page.locator(".tool .output")).not().containsText("line 1 of");
        assertThat(page.evaluate("String(getSelection())")).isEqualTo("red");
        awaitIdle();
        page.locator(".tool").getByText("Show all").click();
        assertThat(page.locator("dialog[open]")).containsText("line 1 of the output");
        assertThat(page.locator("dialog[open]")).containsText("Error: boom");
        button(page, "Close").click();
        assertThat(page.locator("dialog[open]")).hasCount(0);
    }

    @Test
    void aDeniedCommandSaysSoAndWritingOverAFileShowsTheRemovedLines() throws IOException {
        Path file = Files.writeString(project.resolve(unique("notes")), "old\nkept\n");
        send("@bash echo never");
        button(page, "Deny").click();
        assertThat(page.locator(".tool summary .muted")).hasText("denied");
        awaitIdle();

        send("@tool write " + Json.object().put("path", file.toString()).put("content", "new\nkept\n"));
        assertThat(page.locator(".diff .removed")).hasText("-old");
        assertThat(page.locator(".diff .added")).hasText("+new");
        awaitIdle();

        say("```python\n" + CODE + "\n```");
        page.locator(".tok-keyword").first().waitFor();
        AdminBrowser.photograph(page, "cards");
    }

    @Test
    void whatIsTickedAndWhatIsTypedAreBothSent() {
        send("@question");
        Locator red = page.locator(".request").getByLabel("Red");
        red.check();
        red.click();
        assertThat(red).not().isChecked();
        page.locator(".request").getByLabel("Blue").check();
        page.getByLabel("Your own answer").fill("but pale");
        button(page, "Answer").click();

        assertThat(page.locator(".answer").last()).containsText("Blue, but pale");
    }

    private void say(String answer) {
        send("@say64 " + Base64.getEncoder().encodeToString(answer.getBytes(UTF_8)));
        page.locator(".answer").first().waitFor();
    }

    private void send(String prompt) {
        page.locator("#prompt").fill(prompt);
        button(page, "Send").click();
    }

    private void awaitIdle() {
        assertThat(page.locator("#heading .state")).hasText("idle");
    }
}
