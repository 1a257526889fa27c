package ocbridge.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.AdminBrowser.button;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The console's composer in a real browser: drafts, failed prompts, files and pickers. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ComposerIT {
    private static final String GIVE_FILE = """
            (target, [type, name, text]) => {
              const data = new DataTransfer();
              data.items.add(new File([text], name));
              const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
              target.dispatchEvent(type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options));
            }""";

    private FaultyProxy openCode;
    private Daemon daemon;
    private AdminBrowser browser;
    private Page page;
    private Path project;

    @BeforeAll
    void start() {
        project = Shared.openCode().workspace();
        openCode = new FaultyProxy(Shared.openCode());
        daemon = Daemon.using(Shared.RIG, openCode.url())
                .set("POLL_MS", 200)
                .set("MAX_FILE_BYTES", 3_000_000)
                .set("OPENCODE_WORKSPACE", project)
                .serve();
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

    @Test
    void aDraftAndItsFilesOutliveTheTabAndGoAsARoomsFilesDo() throws IOException {
        String word = unique("draft");
        byte[] archive = new byte[2_000_000];
        new Random(1).nextBytes(archive);
        page.setViewportSize(390, 800);
        prompt().fill(word + "\nsecond line");
        prompt().evaluate(GIVE_FILE, List.of("paste", "collé.txt", "pasted words"));
        page.locator("#thread").evaluate(GIVE_FILE, List.of("drop", "dropped.md", "dropped words"));
        page.waitForFileChooser(() -> button(page, "Attach files").click()).setFiles(new FilePayload[] {
            new FilePayload("mes données.zip", "application/zip", archive),
            new FilePayload("unwanted.txt", "text/plain", "unwanted".getBytes(UTF_8)),
            new FilePayload("film.mp4", "video/mp4", new byte[3_000_001])
        });
        assertThat(page.locator("#toast")).containsText("“film.mp4” is over 3 MB.");
        button(page, "Remove unwanted.txt").click();
        AdminBrowser.photograph(page, "composer");

        Page closed = page;
        page = closed.context().newPage();
        page.navigate(closed.url());
        closed.close();
        assertThat(prompt()).hasValue(word + "\nsecond line");
        assertThat(page.locator("#draft-files span"))
                .hasText(new String[] {"collé.txt", "dropped.md", "mes données.zip"});
        button(page, "Send").click();

        assertThat(page.locator(".answer")).containsText(word);
        String sent = MODEL.runsOf(word).get(0).text();
        assertThat(sent)
                .contains(word + "\nsecond line", "pasted words", "dropped words")
                .doesNotContain("unwanted");
        String saved = Pattern.compile("\\.ocbridge/inbox/\\S+zip")
                .matcher(sent)
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        assertThat(Files.readAllBytes(project.resolve(saved))).isEqualTo(archive);
        assertThat(page.locator("#draft-files")).isHidden();
    }

    @Test
    void whatIsTypedOnASlowLinkIsANewDraftAndARetryInAnotherTabRunsNothingTwice() {
        String word = unique("slow");
        List<Route> held = new ArrayList<>();
        page.route("**/prompt", held::add);
        page.keyboard().type(word + "\nand then");
        assertThat(prompt()).hasValue("and then");
        assertThat(page.locator("#outgoing")).containsText("Sending");

        try (Page other = page.context().newPage()) {
            other.navigate(page.url());
            assertThat(other.locator("#prompt")).hasValue("and then");
            button(other, "Retry").click();
            assertThat(other.locator(".answer")).hasText("echo: " + word);
        }
        awaitIdle();
        page.waitForResponse("**/prompt", () -> held.get(0).resume());
        page.unrouteAll();

        assertThat(page.locator("#outgoing")).isHidden();
        assertThat(prompt()).hasValue("and then");
        send("@history");
        assertThat(page.locator(".answer").last()).hasText(word);
    }

    @Test
    void aPromptStaysWhileTheDaemonOrOpenCodeIsDownAndThenRunsOnce() {
        String word = unique("kept");
        page.route("**/prompt", Route::abort, new Page.RouteOptions().setTimes(1));
        prompt().evaluate(GIVE_FILE, List.of("paste", "note.txt", "the note's words"));
        send(word);
        assertThat(page.locator("#outgoing .cause")).hasText("The daemon does not answer.");
        page.reload();
        assertThat(page.locator("#outgoing .text")).hasText(word);
        assertThat(page.locator("#outgoing")).containsText("an edited copy would be a second prompt");

        Locator failed = page.locator("#thread .unsent");
        openCode.whileDown(() -> {
            button(page, "Retry").click();
            assertThat(failed).containsText("The agent is not reachable");
        });
        page.reload();
        assertThat(failed.locator(".text")).hasText(word);
        assertThat(failed).containsText("note.txt");
        AdminBrowser.photograph(page, "failed-prompt");
        String retry = failed.locator("form").first().getAttribute("action");
        button(page, "Retry").click();
        assertThat(page.locator(".answer")).containsText("the note's words");
        assertThat(page.locator(".unsent")).hasCount(0);
        awaitIdle();

        daemon.admin().send("POST", retry, "");
        send("and after");
        assertThat(page.locator(".answer").last()).hasText("echo: and after");
        assertThat(MODEL.runsOf(word)).hasSize(1);
    }

    @Test
    void aCommandThatTheProviderFailedIsRetriedAsACommand() {
        String arguments = unique("Alex") + " @fail 401 1";
        send("/greet " + arguments);
        assertThat(page.locator("#thread .unsent .text")).hasText("/greet " + arguments);
        assertThat(page.locator("#thread .unsent")).containsText("The agent may have begun");
        button(page, "Retry").click();

        assertThat(page.locator(".answer")).hasText("echo: greet " + arguments);
        assertThat(page.locator(".unsent")).hasCount(0);
    }

    @Test
    void aNamedFileIsAttachedOrRefusedByName() throws IOException {
        String folder = unique("named");
        Path files = Files.createDirectory(project.resolve(folder));
        Files.writeString(files.resolve("app.py"), "print('app')");
        Files.writeString(files.resolve("report(1)"), "the first report");
        Files.createFile(files.resolve("__init__.py"));
        Files.writeString(files.resolve("big.log"), "x".repeat(5_000_001));

        assertRefused("/greet @%s/app.py".formatted(folder), "cannot have “%s/app.py”".formatted(folder));
        assertRefused("Read @%s/big.log".formatted(folder), "“%s/big.log” is over 5 MB.".formatted(folder));
        send("Compare @%1$s/report(1), @%1$s/__init__.py (@%1$s/app.py).".formatted(folder));

        assertThat(page.locator("#thread .attached")).containsText(new String[] {"report(1)", "__init__.py", "app.py"});
        assertThat(page.locator(".answer")).containsText("the first report");
    }

    @Test
    void suggestionsFollowAQuoteLeaveShiftEnterAloneAndCloseOnSend() throws IOException {
        String name = "notes " + unique("de") + ".md";
        Files.writeString(project.resolve(name), "some notes");
        Locator suggestions = page.locator("#suggestions");

        page.keyboard().type("@\"" + name.substring(0, name.length() - 4));
        assertThat(suggestions).containsText(name);
        page.keyboard().press("Tab");
        assertThat(prompt()).hasValue("@\"" + name + "\" ");

        prompt().fill("/gre");
        assertThat(suggestions).containsText("/greet");
        page.keyboard().press("Shift+Enter");
        assertThat(prompt()).hasValue("/gre\n");

        prompt().fill("/gre");
        assertThat(suggestions).isVisible();
        button(page, "Send").dispatchEvent("click");
        assertThat(page.locator(".answer")).hasText("echo: /gre");
        assertThat(suggestions).isHidden();
    }

    @Test
    void theModelAndTheAgentArePickedFromListsAndKept() {
        page.setViewportSize(390, 800);
        page.locator("#pick-model").click();
        assertThat(page.locator("#picker-options")).containsText("scripted/echo");
        page.keyboard().type("OTH\n");
        assertThat(page.locator("#picker")).isHidden();
        page.locator("#pick-agent").click();
        page.getByRole(AriaRole.OPTION).getByText("plan").click();
        assertThat(page.locator("#picker")).isHidden();

        page.reload();
        assertThat(page.locator("#pick-model")).hasText("other");
        assertThat(page.locator("#pick-agent")).hasText("plan");
        send("hello");
        assertThat(page.locator("#heading")).containsText("scripted/other");
    }

    @Test
    void theDaemonChecksAnUploadItself() {
        String route = page.locator("#composer").getAttribute("action");
        Http form = daemon.admin().with("Content-Type", "multipart/form-data; boundary=b");
        String key = part("name=key", "12345678");
        String file = "name=file; filename=\"long.log\"";

        assertThat(form.send("POST", route, key + part(file, "x".repeat(3_000_001)) + "--b--")
                        .body())
                .contains("“long.log” is over 3 MB.");
        assertThat(form.send("POST", route, key + part(file, "x").repeat(21) + "--b--")
                        .body())
                .contains("20 files at most");
        assertThat(form.send("POST", route, key + "--b\r\nbroken").status()).isEqualTo(400);
        assertThat(form.send("POST", route, key + part(file, "a line") + "--b--")
                        .status())
                .isEqualTo(202);
        assertThat(page.locator(".answer")).containsText("Sent with no message: long.log");
    }

    private static String part(String disposition, String content) {
        return "--b\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n" + content + "\r\n";
    }

    private void assertRefused(String text, String cause) {
        send(text);
        assertThat(page.locator("#outgoing .cause")).containsText(cause);
        assertThat(page.locator("#outgoing")).not().containsText("may have arrived");
        page.locator("#outgoing").getByText("Edit").click();
        assertThat(prompt()).hasValue(text);
    }

    private Locator prompt() {
        return page.locator("#prompt");
    }

    private void send(String text) {
        prompt().fill(text);
        button(page, "Send").click();
    }

    private void awaitIdle() {
        assertThat(page.locator("#heading .state")).hasText("idle");
    }
}
