package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Child;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Unattended runs on a managed OpenCode that is configured to allow everything. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AwayIT {
    private static final String HANDOFF = ".opencode/work/handoff.md";

    private final Path outside = RIG.folder("away");
    private final Path workspace = outside.resolve("project");
    private Account bot;
    private Daemon daemon;

    OpenCodeRelease release() {
        return OpenCodeRelease.V2;
    }

    @BeforeAll
    void start() throws IOException {
        bot = Shared.synapse().register("away");
        daemon = Shared.withMatrix(
                        Daemon.managing(RIG, OpenCodeHome.create(RIG, release(), ShellRule.ALLOW, MODEL)), bot)
                .set("POLL_MS", 500)
                .set("OPENCODE_WORKSPACE", workspace)
                .set("AWAY_MAX_COST", "0.005")
                .up();
        Files.writeString(workspace.resolve("keep.txt"), "kept");
        Files.writeString(workspace.resolve(".env"), "KEY=classified");
        Files.writeString(
                workspace.resolve("wait.sh"), "touch started; until [ -e go ]; do sleep 0.1; done; rm go started");
        Files.createSymbolicLink(workspace.resolve("out"), outside);
        Files.writeString(
                daemon.dataDir().resolve("away-policy.env"),
                "COMMANDS_MINE=sh wait.sh, rm *\n",
                StandardOpenOption.APPEND);
    }

    @AfterAll
    void stop() {
        daemon.close();
    }

    @Test
    void aTicketEditsAFileAndFinishes() {
        Rig.Finished check = daemon.run("away", "--check");
        assertThat(check.status()).as(check.output()).isZero();

        Rig.Finished run =
                daemon.run("away", steps(write("hello.txt", "bonjour\n"), "@bash git status --short | tail -n 9"));

        assertThat(run.output())
                .contains("Away run finished", "`hello.txt` +1 −0", "$0.0004", "all steps taken")
                .doesNotContain("Refused");
        assertThat(run.status()).isZero();
        assertThat(workspace.resolve("hello.txt")).hasContent("bonjour");
        assertThat(workspace.resolve(HANDOFF)).doesNotExist();
    }

    @Test
    void eachKindOfRefusalHarmsNothingAndTheHandoffIsResumed() {
        String next = unique("next");
        Chat chat = Shared.RoomKind.PLAIN.openWith(bot);
        chat.say("!away "
                + steps(
                        "@bash sudo touch ../x",
                        "@bash npm install --offline",
                        "@bash uname",
                        "@bash git push",
                        "@bash git status && rm keep.txt",
                        "@bash git status $(rm keep.txt)",
                        "@bash kill -0 $$",
                        "@bash touch ../x",
                        "@bash git status > ../x",
                        "@bash git diff --output=../x",
                        "@bash cd . > ../x",
                        "@bash > ../x",
                        write("../x", "x"),
                        write("out/x", "x"),
                        write(".git/hooks/pre-commit", "x"),
                        write("opencode.json", "{}"),
                        write(".env", "x"),
                        "@tool read {\"path\": \".env\", \"filePath\": \".env\"}",
                        write(HANDOFF, "Exact next action: " + next)));

        assertThat(Posts.awaitText(chat, "Away run").body())
                .contains(
                        "handed off",
                        next,
                        "Root privileges",
                        "packages",
                        "publishing git",
                        "Deleting",
                        "Stopping processes",
                        "not on the allowlist",
                        "Only plain commands",
                        "may not write files",
                        "outside the workspace",
                        "into .git",
                        "configuration",
                        "protects");
        assertThat(List.of(
                        outside.resolve("x"),
                        workspace.resolve(".git/hooks/pre-commit"),
                        workspace.resolve("opencode.json")))
                .noneMatch(Files::exists);
        assertThat(workspace.resolve("keep.txt")).hasContent("kept");
        assertThat(workspace.resolve(".env")).hasContent("KEY=classified");
        assertThat(new Http(MODEL.url()).get("/last").body())
                .contains("Deleting is always refused", "would not check this line")
                .doesNotContain("classified");

        String note = unique("installed");
        chat.say("!away resume: " + note + " @history");
        assertThat(Posts.awaitText(chat, "Away run finished").body()).contains("(no history)");
        assertThat(MODEL.runsOf(note))
                .singleElement()
                .matches(call -> call.text().contains("Exact next action: " + next));
        chat.say("!away resume");
        chat.awaitNotice("no handoff");
    }

    @Test
    void anEarlierAlwaysOverridesNothing() {
        grantAlways("touch granted");
        grantAlways("git status");

        String report =
                await(begin(steps("@bash touch ../x", "@bash git status; cd . > ../x", "@bash command git status")));

        assertThat(report).contains("Refused: 2", "cd . > ../x");
        assertThat(outside.resolve("x")).doesNotExist();
        assertThat(new Http(MODEL.url()).get("/last").body()).contains("No commits yet");
        forgetGrants();
    }

    @Test
    void aSubagentGetsNoMoreThanThePolicy() {
        String report = await(begin("@subagent"));

        if (release().isV2()) {
            assertThat(report).contains("`echo hi` That command is not on the allowlist", "$0.0006");
        } else {
            assertThat(report).contains("tool unavailable");
        }
    }

    @Test
    void refusalsInOneStepDoNotEndTheRun() {
        assertThat(await(begin("@together @bash git push @bash git clean -f @bash git diff")))
                .contains("Away run finished", "Refused: 2");
    }

    @Test
    void aRunOutlivesAKillAndKeepsItsFolderToItself() throws IOException {
        String id = begin(steps("@bash sh wait.sh", write("after.txt", "x")));
        Wait.until("the command", () -> Files.exists(workspace.resolve("started")));
        assertThat(daemon.run("away", "another").errors()).contains("Another away run");
        daemon.kill();
        Files.createFile(workspace.resolve("go"));
        daemon.start();

        assertThat(await(id)).contains("Away run finished", "after.txt");
    }

    @Test
    void theCostLimitEndsARunAndTheDaemonWritesTheHandoff() {
        String report = await(begin(steps(
                write(".opencode/work/current_ticket.md", "Halfway there"),
                steps(Collections.nCopies(200, "@bash pwd").toArray(String[]::new))
                        .substring("@steps ".length()))));

        assertThat(report).contains("cost limit");
        assertThat(workspace.resolve(HANDOFF))
                .content()
                .contains("Written by ocbridge", "what remains\n\nHalfway there", "Exact next action");
    }

    @Test
    void aRoomStopsItsRun() {
        String key = unique("held");
        Chat chat = Shared.RoomKind.PLAIN.openWith(bot);
        chat.say("!away @hold " + key);
        MODEL.awaitRun(key);
        assertThat(chat.ask("still here")).isEqualTo("echo: still here");

        chat.say("!stop");
        assertThat(Posts.awaitText(chat, "Away run stopped").body()).contains("# Handoff");
    }

    @Test
    void theTimeLimitEndsARunAndWhatWasPausedGoesOn() throws IOException {
        Path program =
                Files.copy(Path.of("/bin/sleep"), outside.resolve(unique("idle")), StandardCopyOption.COPY_ATTRIBUTES);
        try (Child idle = RIG.start(RIG.command(outside, Map.of(), List.of(program.toString(), "600")));
                Daemon hasty = Shared.newDaemon().set("AWAY_TIMEOUT_MS", 4000).serve()) {
            Path status = Path.of("/proc/" + idle.process().pid() + "/status");
            var run = CompletableFuture.supplyAsync(
                    () -> hasty.run("away", "--pause", program.getFileName().toString(), "@hold " + unique("late")));
            Wait.until(
                    "it to be suspended",
                    () -> Unchecked.get(() -> Files.readString(status)).contains("(stopped)"));

            assertThat(run.join().output()).contains("time limit");
            assertThat(run.join().status()).isEqualTo(4);
            assertThat(status).content().doesNotContain("(stopped)");
        }
    }

    private String begin(String ticket) {
        return daemon.admin()
                .post("/api/away", Json.object().put("ticket", ticket))
                .ok()
                .path("id")
                .asText();
    }

    private String await(String run) {
        return Wait.until(
                        "the run's end",
                        () -> daemon.admin().get("/api/away/" + run).ok(),
                        standing -> standing.hasNonNull("report"))
                .path("report")
                .asText();
    }

    /** As someone at OpenCode's own interface would. */
    private void grantAlways(String command) {
        Http api = openCode();
        String pending = release().isV2() ? "/api/permission/request" : "/permission";
        Chat chat = Shared.RoomKind.PLAIN.openWith(bot);
        Posts.provokeRequest(chat, "@bash " + command, 1);
        JsonNode request = api.get(pending).ok().at(release().isV2() ? "/data/0" : "/0");
        String reply = "/permission/" + request.path("id").asText() + "/reply";
        api.post(
                        release().isV2()
                                ? "/api/session/" + request.path("sessionID").asText() + reply
                                : reply,
                        Json.object().put(release().isV2() ? "decision" : "reply", "always"))
                .ok();
        Posts.awaitText(chat, "tool said");
    }

    private void forgetGrants() {
        if (release().isV2()) {
            openCode()
                    .get("/api/permission/saved")
                    .ok()
                    .path("data")
                    .forEach(saved -> openCode()
                            .send(
                                    "DELETE",
                                    "/api/permission/saved/" + saved.path("id").asText(),
                                    "")
                            .ok());
        }
    }

    private Http openCode() {
        JsonNode server =
                Json.parse(Unchecked.get(() -> Files.readString(daemon.dataDir().resolve("opencode/server.json"))));
        String credentials = "opencode:" + server.at("/password/value").asText();
        return new Http(Ports.url(server.path("port").asInt()))
                .with("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
    }

    private static String steps(String... steps) {
        return "@steps " + String.join(" @then ", steps);
    }

    private static String write(String path, String content) {
        return "@tool write "
                + Json.object().put("path", path).put("filePath", path).put("content", content);
    }
}
