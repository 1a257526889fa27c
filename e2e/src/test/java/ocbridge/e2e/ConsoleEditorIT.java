package ocbridge.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static ocbridge.e2e.AdminBrowser.button;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The workspace panel and its editor, in a real browser. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsoleEditorIT {
    /** As a link in an answer does. */
    private static final String OPEN_FILE =
            "detail => document.dispatchEvent(new CustomEvent('open-file', { detail }))";

    private Daemon daemon;
    private AdminBrowser browser;
    private Page page;
    private Path folder;

    @BeforeAll
    void start() {
        daemon = Shared.newDaemon().serve();
        browser = new AdminBrowser();
        page = browser.signIn(daemon);
        button(page, "New conversation").click();
        page.locator("#prompt").waitFor();
    }

    @BeforeEach
    void beginAfresh() throws IOException {
        folder = Files.createDirectory(Shared.openCode().workspace().resolve(unique("édité & co")));
        page.setViewportSize(1280, 800);
        page.reload();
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
    void savingKeepsLineEndsTheByteOrderMarkAndTheMode() throws IOException {
        Path file = write("a.py", "\uFEFFimport os\r\nx = 1\ny = 'été'\r\ngone\nz = 1\rend\r\nlast");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
        edit("a.py");
        assertThat(text().locator(".tok-keyword")).hasText("import");

        press("Control+Home", "ArrowDown", "End", "0", "Enter", "n", "Escape", "ArrowDown", "ArrowDown");
        press("Control+Shift+K", "Control+f");
        page.keyboard().type("z = 1");
        page.getByPlaceholder("Replace").pressSequentially("z = 2");
        page.locator("[name=replaceAll]").click();
        page.getByPlaceholder("Find").press("Escape");
        assertThat(page.locator("#editor-state")).hasText("Unsaved");
        save();

        assertThat(Files.readString(file)).isEqualTo("\uFEFFimport os\r\nx = 10\nn\r\ny = 'été'\r\nz = 2\rend\r\nlast");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rwxr-x---");
        press("Control+z");
        assertThat(text()).containsText("z = 1");
        assertThat(page.locator("#editor-state")).hasText("Unsaved");
    }

    @Test
    void unsavedWorkOutlivesOtherTabsAndFilesAndLeavingWarns() throws IOException {
        write("a.txt", "one");
        write("b.txt", "two");
        edit("a.txt");
        press("End", "!");
        page.locator("#preview-tab").click();
        assertThat(page.locator("#preview")).containsText("one");
        row("b.txt").click();
        page.locator("#editor-tab.unsaved").click();
        assertThat(text()).hasText("two");
        assertThat(page.locator("#tree .unsaved")).hasText("a.txt");
        button(page, "Close the workspace").click();
        button(page, "Files").click();
        button(page, "Back to " + path("a.txt")).click();
        assertThat(text()).hasText("one!");

        List<String> dialogs = new ArrayList<>();
        page.onDialog(dialog -> dialogs.add(dialog.type()));
        page.reload();
        assertThat(dialogs).containsExactly("beforeunload");
    }

    @Test
    void aChangeOnTheDiskIsShownAndNeverOverwrittenSilently() throws IOException {
        Path file = write("a.txt", "one\n");
        edit("a.txt");
        press("Control+Home", "End", "!");
        Files.writeString(file, "first change\n");
        press("Control+s");
        assertThat(page.locator(".cm-deletedChunk")).containsText("first change");
        assertThat(page.locator(".cm-content .cm-changedLine")).hasText("one!");
        AdminBrowser.photograph(page, "editor-conflict");
        press("Control+s");
        assertThat(file).hasContent("first change");

        button(page, "Discard my changes").click();
        assertThat(text()).hasText("first change");
        assertThat(page.locator("#editor-state")).hasText("Saved");
        press("Control+z");
        assertThat(text()).hasText("one!");
        Files.writeString(file, "second change\n");
        press("Control+s");
        assertThat(page.locator(".cm-deletedChunk")).containsText("second change");
        Files.writeString(file, "third change\n");
        button(page, "Save my version").click();
        assertThat(page.locator(".cm-deletedChunk")).containsText("third change");
        button(page, "Save my version").click();
        assertThat(page.locator("#editor-state")).hasText("Saved");
        assertThat(file).hasContent("one!");

        Files.delete(file);
        press("Control+s");
        assertThat(page.locator("#editor-conflict")).containsText("was deleted");
        assertThat(file).doesNotExist();
        button(page, "Save my version").click();
        assertThat(page.locator("#editor-state")).hasText("Saved");
        assertThat(file).hasContent("one!");
    }

    @Test
    void bothSidesChangesCanBeKeptAndAFailedSaveLosesNothing() throws IOException {
        Path file = write("a.txt", "one\r\nthe same\r\nlines\r\nlast\r\n");
        edit("a.txt");
        press("Control+Home", "End", "!");
        page.route("**/text?*", Route::abort, new Page.RouteOptions().setTimes(1));
        press("Control+s");
        assertThat(page.locator("#editor-problem")).containsText("does not answer");
        assertThat(page.locator("#editor-state")).hasText("Unsaved");

        Files.writeString(file, "one\r\nthe same\r\nlines\r\nend\r\n");
        button(page, "Refresh").click();
        button(page, "Take the disk’s").last().click();
        button(page, "Save my version").click();
        assertThat(page.locator("#editor-state")).hasText("Saved");
        assertThat(page.locator("#editor-problem")).isHidden();
        assertThat(Files.readString(file)).isEqualTo("one!\r\nthe same\r\nlines\r\nend\r\n");
    }

    @Test
    void theTreeThePreviewAndASavedBufferFollowTheAgent() throws IOException {
        write("a.txt", "before");
        edit("a.txt");
        agentWrites("a.txt", "after");
        assertThat(text()).hasText("after");
        assertThat(page.locator("#editor-state")).hasText("Saved");

        page.locator("#preview-tab").click();
        assertThat(page.locator("#preview")).containsText("after");
        agentWrites("a.txt", "later");
        assertThat(page.locator("#preview")).containsText("later");
        agentWrites("added.txt", "new");
        assertThat(row("added.txt")).isVisible();
    }

    @Test
    void aFileOpensAtALineAndKeepsItsPlaceBehindAnotherFile() throws IOException {
        write("long.txt", "line\n".repeat(500) + "the end");
        write("b.txt", "two");
        page.evaluate(OPEN_FILE, Map.of("path", "./" + path("long.txt"), "line", 501));
        assertThat(text().getByText("the end")).isInViewport();
        row("b.txt").click();
        assertThat(text()).hasText("two");
        row("long.txt").click();
        page.locator("#preview-tab").click();
        page.locator("#editor-tab").click();
        assertThat(text().getByText("the end")).isInViewport();
    }

    @Test
    void whatCannotBeEditedIsRefusedByNameAndTheLimitItselfIsSaved() throws IOException {
        Files.write(folder.resolve("latin.txt"), "été".getBytes(ISO_8859_1));
        String full = "123456789\n".repeat(100_000);
        write("large.txt", full + "!");
        Path file = write("full.txt", full);
        edit("full.txt");
        press("Control+Home", "!", "Control+s");
        assertThat(page.locator("#editor-problem")).containsText("full.txt” was not saved");
        press("Delete");
        save();
        assertThat(Files.readString(file).equals("!" + full.substring(1))).isTrue();

        row("latin.txt").click();
        assertThat(page.locator("#editor-problem")).containsText("latin.txt” is not UTF-8");
        row("large.txt").click();
        assertThat(page.locator("#editor-problem")).containsText("large.txt” is over the editor’s limit of 1 MB");
        assertThat(text()).hasCount(0);
    }

    @Test
    void aFileIsCreatedOnAPhoneButOnlyInsideTheProject() throws IOException {
        write("a.txt", "one");
        page.setViewportSize(390, 800);
        button(page, "Files").click();
        button(page, "New file").click();
        for (String refused : List.of("../outside.txt", ".git/hooks/pre-commit", path("a.txt"))) {
            create(refused);
            assertThat(page.locator("#toast")).containsText(refused);
        }
        create(path("notes/new.md"));
        assertThat(text()).isFocused();
        page.keyboard().type("# Plan");
        button(page, "Save").click();
        assertThat(page.locator("#editor-state")).hasText("Saved");
        assertThat(folder.resolve("notes/new.md")).hasContent("# Plan");
        assertThat(folder.resolve("a.txt")).hasContent("one");
        assertThat(row("notes/new.md")).isVisible();

        for (String colour : List.of("rgb(26, 29, 37)", "rgb(255, 255, 255)")) {
            page.locator("#theme").click();
            assertThat(page.locator(".cm-editor")).hasCSS("background-color", colour);
        }
    }

    @Test
    void theKeyboardReachesFilesAndTabsAndTheWidthIsRemembered() throws IOException {
        Files.createDirectory(folder.resolve("src"));
        write("src/inner.txt", "inside");
        write("a.txt", "one");
        open("a.txt");
        row("a.txt").press("ArrowUp");
        press("ArrowRight");
        row("src/inner.txt").waitFor();
        press("ArrowDown", "Enter");
        assertThat(page.locator("#preview")).containsText("inside");
        page.locator("#preview-tab").press("ArrowRight");
        assertThat(text()).hasText("inside");

        double width = page.locator("#explorer").boundingBox().width;
        BoundingBox handle = page.locator("#tree-splitter").boundingBox();
        page.mouse().move(handle.x + 3, handle.y + 50);
        page.mouse().down();
        page.mouse().move(handle.x + 103, handle.y + 50);
        page.mouse().up();
        page.locator("#tree-splitter").press("ArrowLeft");
        press("Escape");
        assertThat(button(page, "Files")).isFocused();
        page.reload();
        button(page, "Files").click();
        assertThat(page.locator("#explorer").boundingBox().width).isEqualTo(width + 100 - 24);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private String path(String name) {
        return folder.getFileName() + "/" + name;
    }

    private void open(String name) {
        page.evaluate(OPEN_FILE, Map.of("path", path(name)));
        assertThat(row(name)).hasAttribute("aria-current", "true");
    }

    private void edit(String name) {
        open(name);
        page.locator("#editor-tab").click();
        text().focus();
    }

    private void create(String path) {
        page.getByLabel("Path of the new file").fill(path);
        button(page, "Create").click();
    }

    private void save() {
        press("Control+s");
        assertThat(page.locator("#editor-state")).hasText("Saved");
    }

    private void agentWrites(String name, String content) {
        int answers = page.locator(".answer").count();
        page.locator("#prompt")
                .fill("@tool write " + Json.object().put("path", path(name)).put("content", content));
        button(page, "Send").click();
        assertThat(page.locator(".answer")).not().hasCount(answers);
        assertThat(page.locator("#heading .state")).hasText("idle");
    }

    private void press(String... keys) {
        for (String key : keys) {
            page.keyboard().press(key);
        }
    }

    private Locator row(String name) {
        return page.locator("#tree [data-path='%s']".formatted(path(name)));
    }

    private Locator text() {
        return page.locator("#editor .cm-content:visible");
    }
}
