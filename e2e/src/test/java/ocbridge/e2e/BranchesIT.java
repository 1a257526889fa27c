package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Several tasks on one repository, in the sandbox, reviewed from a room and from the console. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BranchesIT {
    private Path workspace;
    private Account bot;
    private Daemon daemon;

    @BeforeAll
    void start() {
        workspace = RIG.folder("project");
        sh(
                "git init -q -b main; git config user.name Test; git config user.email test@localhost; echo start > shared.txt; git add .; git commit -qm Start");
        bot = Shared.synapse().register("bot");
        daemon = Shared.withMatrix(
                        Daemon.managing(RIG, OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL)), bot)
                .set("POLL_MS", 500)
                .set("OPENCODE_WORKSPACE", workspace)
                .set("OPENCODE_SANDBOX", "bwrap")
                .set("WORKTREES", "threads")
                .up();
    }

    @AfterAll
    void stop() {
        daemon.close();
    }

    @Test
    void aConflictChangesNothingUntilTheAgentHasResolvedIt() throws Exception {
        Chat one = RoomKind.ENCRYPTED.openWith(bot);
        Chat other = RoomKind.PLAIN.openWith(bot);
        assertThat(one.provokeNotice("!Branch first")).contains("Now on the branch first");
        other.provokeNotice("!branch second");
        one.ask("@together @write shared.txt one @write long.txt " + "word ".repeat(1000));
        one.ask("why?");
        other.ask("@write shared.txt other");
        assertThat(workspace.resolve("shared.txt")).hasContent("start");

        assertThat(one.provokeNotice("!changes"))
                .contains("Files changed: 2 (+2 −1)", "1. long.txt (+1 −0, new)", "2. shared.txt");
        assertThat(one.ask("!changes 2")).contains("```diff", "-start\n+one");
        one.ask("!changes long");
        TimelineEvent file = Wait.until(
                        "the file",
                        () -> one.fromBot().stream()
                                .filter(event -> event.body().equals("long.txt.diff"))
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
        assertThat(new String(RoomMedia.download(file.content()), UTF_8)).contains("+word word");
        assertThat(one.provokeNotice("!status"))
                .contains("On the branch first", "Files changed: 2", "Context: 0% full (120 of 200000 tokens)")
                .contains("Project: " + workspace + "\n");
        assertThat(one.provokeNotice("!commit -m \"Première étape\""))
                .contains("Committed as " + sh("git rev-parse --short=7 first"));
        assertThat(one.provokeNotice("!merge")).contains("Merged first into main");

        assertThat(other.provokeNotice("!merge")).contains("conflict with main: shared.txt", "!merge resolve");
        assertThat(other.ask("!merge resolve")).contains("Run `git merge main`");
        Posts.provokeRequest(other, "@bash git merge -X ours --no-edit main", 1);
        other.ask("!allow");
        assertThat(other.provokeNotice("!merge")).contains("Merged second into main");
        assertThat(workspace.resolve("shared.txt")).hasContent("other");
        assertThat(sh("git status --short; git log --format=%s"))
                .doesNotContain("??")
                .contains("Première étape");
    }

    @Test
    void aThreadGetsABranchAtItsFirstPrompt() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String root = chat.say("hello");
        chat.awaitAnswers(1);
        ObjectNode message = Json.object().put("msgtype", "m.text").put("body", "Été @write thread.txt hi");
        message.putObject("m.relates_to").put("rel_type", "m.thread").put("event_id", root);

        chat.user().send(chat.room(), "m.room.message", message);

        chat.awaitNotice("Now on the branch ocbridge/ete-write-thread");
        chat.awaitAnswers(2);
        assertThat(sh("ls .ocbridge/worktrees/ete-*")).contains("thread.txt");
        assertThat(chat.provokeNotice("!changes")).contains("Nothing is left to commit");
    }

    @Test
    void awayRunsWorkSideBySideAndTheirRoomsGoOnFromThem() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        Chat other = RoomKind.PLAIN.openWith(bot);
        String key = unique("away");
        chat.provokeNotice("!away @hold " + key);
        MODEL.awaitRun(key);
        other.provokeNotice("!help");
        assertThat(daemon.run("away", "--room", "nowhere", "x").errors()).contains("does not name one room");

        Rig.Finished run =
                daemon.run("away", "--project", workspace + "/", "--room", other.room(), "@write away.txt done");

        assertThat(run.output())
                .as(run.errors())
                .contains("Away run finished", "Its work is on the branch `ocbridge/write-away");
        other.awaitNotice("now goes on from that run");
        assertThat(other.provokeNotice("!changes")).contains("1. away.txt");
        assertThat(other.ask("@history")).contains("@write away.txt done");
        assertThat(other.provokeNotice("!discard oui"))
                .as("with no warning yet")
                .contains("would be lost: 1 (+1 −0): away.txt");
        assertThat(other.provokeNotice("!discard yes")).contains("is gone");
        assertThat(sh("git branch; ls . .ocbridge/worktrees")).doesNotContain("write-away", "away.txt");
        MODEL.release(key);
        chat.awaitNotice("now goes on from that run");
    }

    @Test
    void aRoutineStartsAnAwayRun() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        chat.provokeNotice("!schedule in 1s !away @write nightly.txt done");

        assertThat(chat.awaitAnswers(1).get(0)).contains("Away run finished", "nightly.txt");
    }

    @Test
    void theConsoleBranchesReviewsMergesAndFindsASessionAgain() {
        try (AdminBrowser browser = new AdminBrowser()) {
            Page page = browser.signIn(daemon);
            AdminBrowser.button(page, "New conversation").click();
            follow(page, "Changes");
            page.getByLabel("Branch").fill("console");
            AdminBrowser.button(page, "Move there").click();
            expect(page, "#result", "Now on the branch console");
            page.locator("main > header a").click();
            page.locator("#prompt").fill("Crème brûlée @write <b>.txt <script>");
            AdminBrowser.button(page, "Send").click();
            expect(page, ".answer", "tool said");
            expect(page, "#heading .state", "idle");

            follow(page, "Changes");
            page.locator("#files").getByText("<b>.txt").click();
            expect(page, ".diff .added", "+<script>");
            AdminBrowser.photograph(page, "changes");
            page.getByLabel("Commit message").fill("From the console");
            AdminBrowser.button(page, "Commit").click();
            expect(page, "#result", "Committed as");
            AdminBrowser.button(page, "Merge into main").click();
            expect(page, "#result", "Merged console");
            assertThat(workspace.resolve("<b>.txt")).exists();

            page.locator("main > header a").click();
            follow(page, "History");
            page.getByLabel("Title").fill("Dessert");
            AdminBrowser.button(page, "Rename").click();
            expect(page, "#sessions", "Dessert");
            JsonNode row =
                    daemon.admin().get("/api/sessions?search=creme+BRULEE").ok().get(0);
            assertThat(row.path("name").asText()).isEqualTo("Dessert");
            daemon.admin()
                    .post("/api/sessions/" + row.path("id") + "/reset", Json.object())
                    .ok();
            page.getByLabel("Search").fill("brulee");
            page.keyboard().press("Enter");
            page.waitForURL("**/history?search=brulee");
            AdminBrowser.photograph(page, "history");
            AdminBrowser.button(page, "Take up").click();
            expect(page, ".answer", "tool said");

            follow(page, "Changes");
            AdminBrowser.button(page, "Discard…").click();
            expect(page, "#result", "The branch console is gone");
            assertThat(browser.errors).isEmpty();
        }
    }

    private static void follow(Page page, String link) {
        page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(link).setExact(true))
                .click();
    }

    private static void expect(Page page, String selector, String text) {
        PlaywrightAssertions.assertThat(page.locator(selector).last()).containsText(text);
    }

    private String sh(String script) {
        Rig.Finished shell = RIG.run(RIG.command(workspace, Map.of(), List.of("sh", "-ec", script)), "");
        assertThat(shell.status()).as(shell.errors()).isZero();
        return shell.output().strip();
    }
}
