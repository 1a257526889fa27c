package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.model.ModelCall;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SessionCommandsIT {
    private OpenCodeServer openCode;
    private Account bot;
    private Daemon daemon;
    private Path otherProject;
    private Path doomedProject;
    private String roomName;
    Chat chat;

    OpenCodeRelease release() {
        return OpenCodeRelease.V2;
    }

    @BeforeAll
    void start() {
        openCode = OpenCodeServer.start(RIG, release(), ShellRule.ALLOW, MODEL);
        otherProject = RIG.folder("garden");
        doomedProject = RIG.folder("doomed");
        bot = Shared.synapse().register(unique("bot"));
        daemon = Shared.withMatrix(Daemon.using(RIG, openCode), bot)
                .set("POLL_MS", 300)
                .set("MATRIX_RATE_LIMIT", "off")
                .set("OPENCODE_PROJECTS", otherProject + "," + doomedProject)
                .serve();
    }

    @AfterAll
    void stop() {
        daemon.close();
        openCode.close();
    }

    @BeforeEach
    void openRoom() {
        roomName = unique("room");
        chat = Chat.open(Shared.plainUser(), NewRoom.plain(roomName), bot);
    }

    @Test
    void choicesAndARunningCommandOutliveAKill() {
        assertThat(chat.provokeNotice("!model"))
                .contains("1. scripted/echo", "2. scripted/other")
                .doesNotContain(OpenCodeHome.API_KEY);
        assertThat(chat.provokeNotice("!model nonsense")).contains("Nothing matches");
        assertThat(chat.provokeNotice("!agent explore")).contains("Nothing matches");
        assertThat(chat.provokeNotice("!model 2")).contains("scripted/other");
        assertThat(chat.provokeNotice("!agent Plan")).contains("plan");
        String key = unique("held");
        chat.say("!run greet @hold " + key);
        MODEL.awaitRun(key);

        daemon.kill();
        daemon.serve();
        for (String command : List.of("!undo", "!redo", "!compact", "!run greet", "!project 2", "!use " + roomName)) {
            assertThat(chat.provokeNotice(command)).as(command).contains("Already running");
        }
        MODEL.release(key);
        assertThat(chat.awaitAnswers(1).get(0)).contains("greet @hold " + key);

        chat.provokeNotice("!new");
        chat.ask("afresh");
        assertThat(chat.provokeNotice("!status"))
                .contains("Model: scripted/other", "Agent: plan", "Waiting prompts: 0");
        assertThat(openCode.sessionsTitled(roomName))
                .hasSize(2)
                .allSatisfy(
                        id -> assertThat(messages(id).findValuesAsText("agent")).containsOnly("plan"));
        assertThat(openCode.sessionsTitled(roomName))
                .allSatisfy(id -> assertThat(messages(id).toString())
                        .contains("\"other\"")
                        .doesNotContain("\"modelID\":\"echo\""));
        assertThat(MODEL.runsOf(key)).hasSize(1);
        assertThat(chat.answers()).hasSize(2);
    }

    @Test
    void aChangeIsShownUndoneAndRedone() {
        assertThat(chat.provokeNotice("!undo")).contains("no prompt");
        chat.ask("first");
        assertThat(chat.provokeNotice("!diff")).contains("changed no file");
        Path file = openCode.workspace().resolve(unique("note"));
        chat.ask("@tool write "
                + Json.object()
                        .put(release().isV2() ? "path" : "filePath", file.toString())
                        .put("content", "été\n"));
        assertThat(file).hasContent("été");

        assertThat(chat.ask("!diff")).contains("+été", file.getFileName().toString());
        assertThat(chat.provokeNotice("!undo")).contains("Undid “@tool write");
        assertThat(file).doesNotExist();
        assertThat(chat.provokeNotice("!undo")).contains("Undid “first”");
        assertThat(chat.provokeNotice("!undo")).contains("no prompt");
        assertThat(chat.provokeNotice("!redo")).contains("Brought back");
        assertThat(file).hasContent("été");
        assertThat(chat.provokeNotice("!redo")).contains("Nothing is undone");

        chat.provokeNotice("!undo");
        assertThat(chat.ask("!run greet after undo")).isEqualTo("echo: greet after undo");
    }

    @Test
    void aCommandCanBeStoppedAndASessionCompacted() {
        assertThat(chat.provokeNotice("!run")).contains("greet");
        assertThat(chat.provokeNotice("!run nonsense")).contains("Nothing matches");
        assertThat(chat.provokeNotice("!run greet !`echo hi`")).contains("without your approval");
        assertThat(chat.ask("!run greet le monde")).isEqualTo("echo: greet le monde");
        String key = unique("held");
        chat.say("!run greet @hold " + key);
        MODEL.awaitRun(key);
        assertThat(chat.provokeNotice("!stop")).contains("Stopped");

        long before = compactions();
        assertThat(chat.provokeNotice("!compact")).contains("Compacted");
        assertThat(compactions()).isEqualTo(before + 1);
        assertThat(chat.ask("still here")).isEqualTo("echo: still here");
    }

    @Test
    void onlyAFreeSessionIsTakenUp() {
        String title = unique("terminal");
        String begunElsewhere = openCode.createSession(title);
        String turtle = unique("turtle");
        String toolless = release().isV2()
                ? "{\"permissions\":[{\"action\":\"*\",\"resource\":\"*\",\"effect\":\"deny\"}],\"title\":\"%s\"}"
                : "{\"permission\":[{\"permission\":\"*\",\"pattern\":\"*\",\"action\":\"deny\"}],\"title\":\"%s\"}";
        openCode.api()
                .post(sessionsPath(), Json.parse(toolless.formatted(turtle)))
                .ok();

        assertThat(chat.provokeNotice("!use 1")).contains("!sessions first");
        assertThat(chat.provokeNotice("!sessions")).contains("1. " + title).doesNotContain(turtle);
        openCode.createSession(unique("newer"));
        assertThat(chat.provokeNotice("!use 1")).contains(title);
        chat.ask("taken up");
        assertThat(messages(begunElsewhere).toString()).contains("taken up");

        openRoom();
        assertThat(chat.provokeNotice("!use " + begunElsewhere)).contains("Nothing matches");
    }

    @Test
    void anotherProjectGetsANewSession() {
        chat.ask("at home");
        assertThat(chat.provokeNotice("!project")).contains("1. " + openCode.workspace() + " ✓", "2. " + otherProject);
        assertThat(chat.provokeNotice("!project /unlisted")).contains("Nothing matches");
        assertThat(chat.provokeNotice("!project garden")).contains("new session");

        assertThat(chat.ask("@history")).isEqualTo("(no history)");
        assertThat(chat.provokeNotice("!status")).contains("Project: " + otherProject, "Cost: $0.0001");
        assertThat(chat.provokeNotice("!sessions " + roomName)).contains("1. " + roomName, "2. " + roomName);
        chat.provokeNotice("!use 2");
        assertThat(chat.ask("@history")).isEqualTo("at home");
    }

    @Test
    void aThreadStartsFromItsRoomsChoices() {
        chat.provokeNotice("!project garden");
        chat.provokeNotice("!agent plan");
        String root = chat.say("!model other");
        chat.awaitNotice("scripted/other");

        ObjectNode inThread = Json.object().put("msgtype", "m.text").put("body", "hello");
        inThread.putObject("m.relates_to").put("rel_type", "m.thread").put("event_id", root);
        chat.user().send(chat.room(), "m.room.message", inThread);
        chat.awaitAnswers(1);
        chat.user().send(chat.room(), "m.room.message", inThread.put("body", "!status"));

        assertThat(chat.awaitNotice("Project:"))
                .contains("Project: " + otherProject, "Agent: plan", "Model: scripted/other");
    }

    @Test
    void undoNamesAnotherConversationsFilesAndWaitsToBeTold() {
        Chat other = Chat.open(Shared.plainUser(), NewRoom.plain(unique("room")), bot);
        Path theirs = openCode.workspace().resolve(unique("two"));
        String key = unique("slow");
        chat.say("@bash touch %s; until [ -e %s ]; do sleep 0.1; done".formatted(key, theirs.getFileName()));
        chat.awaitAnswers(1);
        chat.say("!allow");
        Wait.until("the command to run", () -> Files.exists(openCode.workspace().resolve(key)));
        write(other, theirs, "theirs");
        chat.awaitAnswers(2);

        assertThat(chat.provokeNotice("!undo"))
                .contains("Nothing was changed", theirs.getFileName().toString(), "!undo force");
        assertThat(theirs).hasContent("theirs");

        assertThat(chat.provokeNotice("!undo force"))
                .contains("Undid", theirs.getFileName().toString());
        assertThat(theirs).doesNotExist();
    }

    @Test
    void undoSparesOtherFilesAndRedoOverwritesNoLaterWork() {
        Chat other = Chat.open(Shared.plainUser(), NewRoom.plain(unique("room")), bot);
        Path ours = openCode.workspace().resolve(unique("one"));
        Path theirs = openCode.workspace().resolve(unique("two"));
        write(chat, ours, "ours");
        write(other, theirs, "theirs");

        assertThat(chat.provokeNotice("!undo"))
                .contains("Undid", ours.getFileName().toString());
        assertThat(theirs).hasContent("theirs");

        write(other, ours, "theirs now");
        assertThat(chat.provokeNotice("!redo"))
                .contains("Nothing was changed", ours.getFileName().toString(), "!redo force");
        assertThat(ours).hasContent("theirs now");
    }

    @Test
    void undoTakesBackThatManyPromptsOrNoneAndSaysThatACommitStays() {
        chat.ask("kept");
        Path file = openCode.workspace().resolve(unique("note"));
        write(chat, file, "text");
        chat.ask("@bash git add . && git -c user.name=rig -c user.email=rig@localhost commit -qm Note");
        chat.ask("!allow");
        chat.ask("last");

        assertThat(chat.provokeNotice("!undo 5")).contains("Nothing was undone", "4");
        assertThat(chat.provokeNotice("!undo everything")).contains("!undo 3");
        assertThat(chat.provokeNotice("!undo 3")).contains("Undid 3 prompts", "commit was made");
        assertThat(file).doesNotExist();
        assertThat(chat.provokeNotice("!redo 2")).contains("takes no number");
        assertThat(chat.ask("@history")).isEqualTo("kept");
    }

    @Test
    void aProjectWhoseFolderIsGoneIsNamedAndCanBeLeft() throws IOException {
        chat.provokeNotice("!project doomed");
        chat.ask("before");
        Files.delete(doomedProject);
        openCode.restart();
        chat.provokeNotice("!new");

        assertThat(chat.provokeNotice("after"))
                .contains(
                        "cannot open the project's folder",
                        doomedProject.getFileName().toString(),
                        "!project");
        assertThat(chat.provokeNotice("!project"))
                .contains("1. " + openCode.workspace())
                .doesNotContain("doomed", "✓");
        assertThat(chat.provokeNotice("!project 1")).contains("new session");
        assertThat(chat.ask("elsewhere")).isEqualTo("echo: elsewhere");
    }

    private static void write(Chat by, Path file, String content) {
        by.ask("@tool write "
                + Json.object()
                        .put("path", file.toString())
                        .put("filePath", file.toString())
                        .put("content", content));
    }

    private JsonNode messages(String session) {
        return openCode.api().get(sessionsPath() + "/" + session + "/message").ok();
    }

    private String sessionsPath() {
        return release().isV2() ? "/api/session" : "/session";
    }

    private static long compactions() {
        return MODEL.calls().stream()
                .filter(call -> call.kind() == ModelCall.Kind.COMPACTION)
                .count();
    }
}
