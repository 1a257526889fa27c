package ocbridge.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static ocbridge.e2e.AdminBrowser.button;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.Cookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The terminal in the sandbox, and the pushed thread, in a browser behind an HTTPS reverse proxy. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConsoleTerminalIT {
    private Daemon daemon;
    private AdminBrowser browser;
    private Page page;

    @BeforeAll
    void start() {
        daemon = Daemon.managing(RIG, OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL))
                .set("OPENCODE_SANDBOX", "bwrap")
                .set("SHELL", "/bin/bash")
                .set("SOME_PROVIDER_KEY", "made-up")
                .behindHttps()
                .up();
        browser = new AdminBrowser();
        page = browser.signIn(daemon);
    }

    @BeforeEach
    void startConversation() {
        startConversation(page);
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
    void anAnswerIsPushedThroughTheProxyWhileItStreams() {
        page.locator("#prompt").fill("@slow 600");
        button(page, "Send").click();

        assertThat(page.locator(".answer")).containsText("word1 word2");
        assertThat(page.locator(".answer")).containsText("word12");
        assertThat(page.url()).startsWith("https:");
        assertThat(page.context().cookies()).singleElement().matches(cookie -> cookie.secure);
        button(page, "Stop").first().click();
    }

    @Test
    void theShellIsSandboxedInTheProjectWithNoSecret() {
        openTerminal(page);

        run("echo \"in $(basename $PWD), secrets: $(env | grep -c 'TOKEN\\|KEY\\|PASSWORD')\"");
        assertThat(screen()).containsText("in workspace, secrets: 0");
        run("clear; test -e ../data/admin-token || test -e ../.env || echo hidden-$?");
        assertThat(screen()).containsText("hidden-1");
        run("touch made-here && touch ~/outside");
        assertThat(screen()).containsText("Read-only file system");
        assertThat(daemon.envFile().resolveSibling("workspace/made-here")).exists();
    }

    @Test
    void itHasColoursFollowsItsPaneAndStopsAFloodOnCtrlC() {
        openTerminal(page);
        run("printf '\\e[31m%s\\e[0m\\n' rouge-é$((1 + 1))");
        assertThat(screen().locator(".xterm-fg-1")).hasText("rouge-é2");

        int rows = screen().locator("> div").count();
        page.setViewportSize(1280, 600);
        int fewer = Wait.until("fewer rows", () -> screen().locator("> div").count(), count -> count < rows);
        run("stty size");
        assertThat(screen()).containsText(Pattern.compile("stty size\\s*" + fewer + " \\d+"));
        page.setViewportSize(1280, 800);

        run("seq 60000; yes flood-$((1 + 1))");
        assertThat(screen()).containsText("flood-2");
        page.keyboard().press("Control+c");
        assertThat(screen()).containsText(Pattern.compile("[$#]\\s*$"));
        run("echo status-$?");
        assertThat(screen()).containsText("status-130");
    }

    @Test
    void aFullScreenProgramOutlivesAChangeOfTabAndAReload() {
        openTerminal(page);
        run("kept=$((6 * 7)); printf '\\e[c'; read -rsd c; echo before-$kept");
        assertThat(screen()).containsText("before-42");
        run("printf '\\e[?1049h\\e[5;5Hfull-%s' $kept; read -r line; printf '\\e[?1049l'; echo \"read:$line:\"");
        assertThat(screen()).hasText("full-42");

        tab(page, "Preview").click();
        tab(page, "Terminal").click();
        assertThat(screen()).hasText("full-42");
        page.reload();
        openTerminal(page);
        assertThat(screen()).hasText("full-42");

        // Had the replay answered the old query again, the line would hold that answer.
        run("typed");
        assertThat(screen()).containsText(Pattern.compile("before-42.*read:typed:"));
        AdminBrowser.photograph(page, "terminal");
        page.locator(".xterm").click();
        run("exit");
        button(page, "New shell").click();
        awaitLive(page);
        run("echo \"new:$kept:\"");
        assertThat(screen()).containsText("new::");
    }

    @Test
    void aPhoneHasTheKeysThatItsKeyboardLacks() {
        page.setViewportSize(390, 800);
        openTerminal(page);
        run("echo ready-$((1 + 1)); head -1 | cat -vT; cat");
        assertThat(screen()).containsText("ready-2");

        List.of("Esc", "Tab", "Up", "Left").forEach(key -> button(page, key).click());
        page.keyboard().press("Enter");
        assertThat(screen()).containsText("^[^I^[[A^[[D");
        button(page, "Ctrl").click();
        page.keyboard().type("c");
        assertThat(screen()).containsText(Pattern.compile("\\^C.*[$#]\\s*$"));
        run("echo status-$?");
        assertThat(screen()).containsText("status-130");
        page.setViewportSize(1280, 800);
    }

    @Test
    void theSocketNeedsTheCookieTheOriginAndThePageKey() {
        Cookie login = page.context().cookies().get(0);
        String cookie = login.name + "=" + login.value;
        String key = (String) page.evaluate("localStorage.getItem('X-Page-Key')");
        String own = daemon.adminUrl();
        Http withCookie = new Http(own).with("Cookie", cookie).with("Origin", own);
        assertThat(withCookie.send("POST", terminalRoute(), "").status()).isEqualTo(401);
        String path = withCookie
                .with("X-Page-Key", key)
                .send("POST", terminalRoute(), "")
                .field("socket");

        assertThat(greet(path, "other=1", own, key)).isEqualTo("HTTP 401");
        assertThat(greet(path, cookie, "http://127.0.0.1:1", key)).isEqualTo("HTTP 403");
        assertThat(greet(path, cookie, own, "")).isEqualTo("NOT_SIGNED_IN");
        assertThat(greet(path, cookie, own, key)).isEqualTo("live");
    }

    @Test
    void signingOutEndsTheShellAndItsJobs() {
        Page other = browser.signIn(daemon);
        startConversation(other);
        ProcessHandle job = startJob(other);

        other.navigate("/");
        button(other, "Sign out").click();

        awaitEnd(job);
        other.context().close();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void itEndsWithAKilledDaemonAndCanBeSwitchedOff() {
        ProcessHandle job = startJob(page);
        daemon.kill();
        awaitEnd(job);
        assertThat(page.locator(".terminal-notice")).containsText("Reconnecting");

        daemon.set("CONSOLE_TERMINAL", false).start();
        page.reload();

        assertThat(page.locator("#preview")).hasCount(1);
        assertThat(page.locator("#terminal")).hasCount(0);
        assertThat(page.locator("#workspace")).not().containsText("Terminal");
        assertThat(daemon.admin().send("POST", terminalRoute(), "").status()).isEqualTo(404);
        assertThat(greet("/ui/terminals/any", "other=1", daemon.adminUrl(), "")).isEqualTo("HTTP 404");
    }

    private static void startConversation(Page page) {
        page.navigate("/");
        button(page, "New conversation").click();
        page.locator("#prompt").waitFor();
        page.waitForLoadState();
    }

    private static void openTerminal(Page page) {
        if (!page.locator("#workspace").isVisible()) {
            page.locator("#show-files").click();
        }
        tab(page, "Terminal").click();
        awaitLive(page);
    }

    private static void awaitLive(Page page) {
        page.locator("#terminal[data-state=live]").waitFor();
        assertThat(page.locator(".xterm-rows")).containsText(Pattern.compile("\\S"));
    }

    private static Locator tab(Page page, String name) {
        return page.getByRole(AriaRole.TAB, new Page.GetByRoleOptions().setName(name));
    }

    private Locator screen() {
        return page.locator(".xterm-rows");
    }

    private void run(String command) {
        page.keyboard().insertText(command);
        page.keyboard().press("Enter");
    }

    private String terminalRoute() {
        return "/ui" + URI.create(page.url()).getPath() + "/terminal";
    }

    /** One that ignores a hang-up, in a session of its own. */
    private ProcessHandle startJob(Page in) {
        String name = unique("job");
        openTerminal(in);
        in.keyboard().insertText("setsid nohup sh -c 'sleep 600; :' " + name + " >/dev/null");
        in.keyboard().press("Enter");
        return Wait.until(
                        "the job",
                        () -> daemon.process()
                                .descendants()
                                .filter(process ->
                                        process.info().commandLine().orElse("").endsWith("sh -c sleep 600; : " + name))
                                .filter(process -> process.children()
                                        .anyMatch(child -> child.info()
                                                .command()
                                                .orElse("")
                                                .endsWith("sleep")))
                                .toList(),
                        found -> found.size() == 1)
                .get(0);
    }

    private static void awaitEnd(ProcessHandle job) {
        Wait.until("the job to end", () -> job.info().command().isEmpty());
    }

    /** What a socket gets first: a refused upgrade, the reason for closing, or a text. */
    private String greet(String path, String cookie, String origin, String pageKey) {
        CompletableFuture<String> answer = new CompletableFuture<>();
        WebSocket.Listener listener = new WebSocket.Listener() {
            @Override
            public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
                answer.complete(text.toString());
                return null;
            }

            @Override
            public CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
                answer.complete(reason);
                return null;
            }
        };
        try {
            WebSocket socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .header("Cookie", cookie)
                    .header("Origin", origin)
                    .buildAsync(URI.create(daemon.adminUrl().replace("http:", "ws:") + path), listener)
                    .join();
            socket.sendText("{\"pageKey\":\"%s\",\"columns\":80,\"rows\":24}".formatted(pageKey), true)
                    .join();
            String first = answer.orTimeout(Wait.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join();
            socket.abort();
            return first;
        } catch (CompletionException e) {
            if (e.getCause() instanceof WebSocketHandshakeException refused) {
                return "HTTP " + refused.getResponse().statusCode();
            }
            throw e;
        }
    }
}
