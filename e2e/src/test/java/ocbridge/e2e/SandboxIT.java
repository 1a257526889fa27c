package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.MatrixUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The daemon's own OpenCode under bubblewrap, with turtles whose tools need the admin's approval. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SandboxIT {
    private static final String SECRET = unique("classified");

    private final OpenCodeHome home = OpenCodeHome.create(RIG, release(), ShellRule.ALLOW, MODEL);
    /** In the home folder, since the rest of the rig lies in /tmp, which the sandbox would hide anyway. */
    private final Path ours = home.folder().resolve("ocbridge");

    private final Path turtles = RIG.folder("turtles");
    private final Path project = RIG.folder("project");
    private final Daemon daemon = Daemon.managing(RIG, home);
    private final Account bot = Shared.synapse().register("bot");
    private Chat admin;
    private TurtleClient turtle;
    private int requests;

    OpenCodeRelease release() {
        return OpenCodeRelease.V2;
    }

    @BeforeAll
    void start() throws IOException {
        Files.createDirectory(ours);
        Files.writeString(ours.resolve("notes"), "harmless");
        installAsNpmWould();
        MatrixUser user = Shared.plainUser();
        admin = new Chat(user, user.createRoom(RoomKind.PLAIN.named("admin")), bot);
        Shared.withMatrix(daemon, bot)
                .set("ENV_FILE", Files.writeString(ours.resolve(".env"), "ADMIN_TOKEN=" + SECRET))
                .set("DATA_DIR", ours.resolve("data"))
                .set("AWAY_POLICY", ours.resolve("policy"))
                .set("PATH", System.getenv("PATH"))
                .set("POLL_MS", 500)
                .set("APPROVALS", "opencode")
                .set("OPENCODE_SANDBOX", "bwrap")
                .set("OPENCODE_PROJECTS", project)
                .set("TURTLE_TOOLS", "ask")
                .set("TURTLE_WORKSPACE", turtles)
                .set("MATRIX_ADMIN_ROOM", admin.room())
                .serve();
        admin.inviteBot();
        turtle = TurtleClient.of(daemon);
    }

    /** A launcher that can be read only if the installation under DATA_DIR is. */
    private void installAsNpmWould() throws IOException {
        Path bin = Files.createDirectories(ours.resolve("data/opencode/cli-2.2.5/node_modules/.bin"));
        Path real = home.folder().resolve("bin/opencode").toRealPath();
        Path launcher = Files.writeString(bin.resolve("opencode"), "#!/bin/sh\nexec '" + real + "' \"$@\"\n");
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    }

    @AfterAll
    void stop() {
        daemon.close();
    }

    @Test
    void onlyTheProjectsAndOpenCodesStateCanBeWritten() {
        // Behind "env", v1 does not see the path, and so asks nothing.
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String name = unique("file");
        List<Path> open = List.of(
                ours.resolve("workspace"), project, turtles, home.folder().resolve(".cache/opencode"));
        List<Path> closed =
                List.of(home.folder(), ours, ours.resolve("data"), home.folder().resolve(".config/opencode"));

        for (Path folder : open) {
            chat.ask("@bash env touch " + folder.resolve(name));
            assertThat(folder.resolve(name)).exists();
        }
        for (Path folder : closed) {
            assertThat(chat.ask("@bash env touch " + folder.resolve(name))).contains("Read-only file system");
            assertThat(folder.resolve(name)).doesNotExist();
        }
        assertThat(chat.ask("@bash echo private > /tmp/%1$s && env cat /tmp/%1$s".formatted(name)))
                .contains("tool said: private");
        assertThat(Path.of("/tmp", name)).doesNotExist();
    }

    @Test
    void ourFilesAndProcessesCannotBeSeenEvenOnceAnEditorHasReplacedThem() throws IOException {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        Path draft = Files.copy(ours.resolve(".env"), ours.resolve("draft"));
        Files.move(draft, ours.resolve(".env"), StandardCopyOption.ATOMIC_MOVE);

        assertThat(chat.ask("@bash env cat %1$s/notes %1$s/.env %1$s/policy %1$s/data/opencode/server.json"
                        .formatted(ours)))
                .contains("harmless", ".env: No such", "policy: No such", "server.json: No such")
                .doesNotContain(SECRET);
        assertThat(chat.ask("@bash ls -A %1$s/data %1$s/data/opencode".formatted(ours)))
                .contains("cli-2.2.5")
                .doesNotContain(".db", "matrix", ".log");
        assertThat(chat.ask("@bash env cat /proc/[0-9]*/comm"))
                .contains("bwrap")
                .doesNotContain("java");
        assertThat(chat.ask("@bash grep CapEff /proc/self/status")).contains("0000000000000000");
        assertThat(chat.ask("@bash ls -d /run/user /run/dbus")).contains("user': No such", "dbus': No such");
    }

    @Test
    void aTurtlesCommandWaitsForTheAdminRoomEachTime() {
        String name = unique("file");
        String job =
                turtle.submit(Json.object().put("prompt", "@bash touch " + name).put("turtleId", "quarry"));
        int number = ++requests;

        assertThat(Posts.awaitRequest(admin, number).body())
                .contains("quarry", "touch " + name, "!allow " + number)
                .doesNotContain("!always");
        assertThat(turtle.await(job, "waiting").has("questionId")).isFalse();
        assertThat(admin.provokeNotice("!always " + number)).contains("one at a time");
        assertThat(RoomKind.PLAIN.openWith(bot).provokeNotice("!allow " + number))
                .contains("No request is open");
        assertThat(turtles.resolve(name)).doesNotExist();

        admin.say("!allow");
        turtle.await(job, "done");
        assertThat(turtles.resolve(name)).exists();
        admin.awaitNotice("#" + number + " allowed");
    }

    @Test
    void aTurtlesEditIsAllowedByAReaction() {
        Path file = turtles.resolve(unique("file"));
        String job = turtle.submit("@tool write "
                + Json.object()
                        .put(release().isV2() ? "path" : "filePath", file.toString())
                        .put("content", "dig"));
        TimelineEvent request = Posts.awaitRequest(admin, ++requests);
        assertThat(file).doesNotExist();

        Posts.react(admin, request, "👍");
        turtle.await(job, "done");
        assertThat(file).hasContent("dig");
    }

    @Test
    void theConsoleDeniesATurtlesCommandAndCannotGrantItForGood() {
        String name = unique("file");
        String job = turtle.submit("@bash touch " + name);
        int number = ++requests;
        Posts.awaitRequest(admin, number);
        Http console =
                new Http(daemon.adminUrl()).bearer(SECRET).with("Content-Type", "application/x-www-form-urlencoded");
        Matcher form = Pattern.compile("action=\"(/ui/requests/\\d+)\"").matcher("");
        String page = Pattern.compile("href=\"(/[a-z]+/\\d+)\"")
                .matcher(console.get("/").body())
                .results()
                .map(link -> console.get(link.group(1)).body())
                .filter(chat -> chat.contains(name) && form.reset(chat).find())
                .findFirst()
                .orElseThrow();

        assertThat(page).contains("value=\"allow\"").doesNotContain("value=\"always\"");
        assertThat(console.send("POST", form.group(1), "decision=always").status())
                .isBetween(400, 499);
        assertThat(console.send("POST", form.group(1), "decision=deny&text=not+today")
                        .status())
                .isEqualTo(204);
        assertThat(turtle.await(job, "done").path("reply").asText()).contains("not today");
        assertThat(turtles.resolve(name)).doesNotExist();
        admin.awaitNotice("#" + number + " denied");
    }

    @Test
    void aTurtlesQuestionStaysOutOfTheAdminRoom() {
        String job = turtle.submit("@question");
        String question = turtle.await(job, "waiting").path("questionId").asText();

        assertThat(admin.provokeNotice("!deny " + ++requests)).contains("No request is open");
        assertThat(admin.answers()).noneMatch(text -> text.contains("Which colour?"));
        ObjectNode answer = Json.object().put("questionId", question);
        answer.putArray("answers").add("Blue");
        turtle.http().post("/ask/" + job + "/answer", answer).ok();
        assertThat(turtle.await(job, "done").path("reply").asText()).contains("Blue");
    }
}
