package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;

/** The admin's Chromium, from PATH. It collects whatever a page throws, or the content security policy refuses. */
final class AdminBrowser implements AutoCloseable {
    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    private final Browser browser = playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions()
                    .setExecutablePath(chromium())
                    .setArgs(List.of("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
    final List<String> errors = new CopyOnWriteArrayList<>();

    AdminBrowser() {
        PlaywrightAssertions.setDefaultAssertionTimeout((double) Wait.PATIENCE.toMillis());
    }

    /** A window with no cookie. */
    BrowserContext window(Daemon daemon) {
        BrowserContext window = browser.newContext(new Browser.NewContextOptions()
                .setBaseURL(daemon.consoleUrl())
                .setIgnoreHTTPSErrors(true)
                .setViewportSize(1280, 800));
        window.setDefaultTimeout((double) Wait.PATIENCE.toMillis());
        window.onWebError(error -> errors.add(error.error()));
        window.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                errors.add(message.text());
            }
        });
        window.onDialog(Dialog::accept);
        return window;
    }

    Page signIn(Daemon daemon) {
        Page page = window(daemon).newPage();
        page.navigate("/");
        page.getByLabel("Admin token").fill(daemon.adminToken());
        page.keyboard().press("Enter");
        page.locator("#table").waitFor();
        return page;
    }

    static Locator button(Page page, String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Leaves both themes, at a desk's width and a phone's, in {@code e2e/target/screenshots}. */
    static void photograph(Page page, String name) {
        for (int width : List.of(390, 1280)) {
            page.setViewportSize(width, 800);
            for (int turn = 0; turn < 2; turn++) {
                page.locator("#theme").dispatchEvent("click");
                page.locator("#thread")
                        .evaluateAll("threads => threads.forEach(thread => thread.scrollTop = thread.scrollHeight)");
                String theme = page.locator("html").getAttribute("data-theme");
                page.screenshot(new Page.ScreenshotOptions()
                        .setPath(Installed.inProject(
                                "e2e/target/screenshots/%s-%d-%s.png".formatted(name, width, theme))));
            }
            assertThat(page.evaluate("document.documentElement.scrollWidth"))
                    .as("the page's width")
                    .isEqualTo(width);
        }
    }

    private static Path chromium() {
        return Stream.of(System.getenv("PATH").split(":"))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("chromium is not on PATH: run scripts/install-tools"));
    }

    @Override
    public void close() {
        playwright.close();
    }
}
