package ocbridge.e2e;

import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.OpenCodeServer;
import org.junit.jupiter.api.Test;

/** Permissions and questions in a room, on an OpenCode that is configured to allow every shell command. */
abstract class Approvals {
    abstract OpenCodeServer openCode();

    abstract Chat open(RoomKind kind);

    /** Allows the request that names this text, as OpenCode's own terminal would. */
    abstract void allowElsewhere(String text);

    abstract String shellTool();

    private Path file(String name) {
        return openCode().workspace().resolve(name);
    }

    @Test
    void aShellCommandIsShownWholeAndRunsOnlyOnceAllowed() {
        Chat chat = open(RoomKind.ENCRYPTED);
        String name = unique("file");
        String command = "echo '<b>été</b>' > " + name + " && cat " + name;

        TimelineEvent request = Posts.provokeRequest(chat, "@bash " + command, 1);
        assertThat(request.body()).contains("\n" + command + "\n", "!allow 1");
        assertThat(request.encrypted()).isTrue();
        Posts.react(chat, request, "👍");
        chat.awaitNotice("Reactions are not encrypted");
        assertThat(file(name)).doesNotExist();

        assertThat(chat.ask("!allow")).contains("tool said: <b>été</b>");
        assertThat(file(name)).exists();
        chat.awaitNotice("#1 allowed");
    }

    @Test
    void aCommandsFolderIsShownApartFromItsText() {
        Chat chat = open(RoomKind.PLAIN);
        String folder = unique("folder");
        Unchecked.run(() -> Files.createDirectory(file(folder)));
        String input = "{\"command\": \"pwd\", \"description\": \"d\", \"workdir\": \"" + folder + "\"}";

        assertThat(Posts.provokeRequest(chat, "@tool " + shellTool() + " " + input, 1)
                        .body())
                .contains("```\npwd\n```\nIn the folder `" + folder + "`.");
        assertThat(chat.ask("!allow")).contains("/" + folder);
    }

    @Test
    void aReasonReachesTheAgentAndABareDenialEndsTheTurn() {
        Chat chat = open(RoomKind.PLAIN);
        String name = unique("file");

        Posts.provokeRequest(chat, "@bash touch " + name, 1);
        assertThat(chat.provokeNotice("oui")).contains("Already running", "#1 is waiting for !allow 1");
        assertThat(chat.ask("!deny pas maintenant")).contains("tool said:", "pas maintenant");
        Posts.provokeRequest(chat, "@bash touch " + name, 2);
        chat.say("!deny 2");

        chat.awaitNotice("a request from the agent was denied");
        assertThat(file(name)).doesNotExist();
    }

    @Test
    void ofTwoRequestsEachGetsItsOwnDecision() {
        Chat chat = open(RoomKind.PLAIN);
        String one = unique("file");
        String other = unique("file");
        boolean inOrder = Posts.provokeRequest(chat, "@together @bash touch " + one + " @bash touch " + other, 1)
                .body()
                .contains(one);
        Posts.awaitRequest(chat, 2);

        assertThat(chat.provokeNotice("!allow")).contains("Say which", "#1, #2");
        assertThat(chat.provokeNotice("!deny 2 not that one")).contains("#2 denied");
        assertThat(chat.ask("!allow 1")).contains("not that one");

        assertThat(file(inOrder ? one : other)).exists();
        assertThat(file(inOrder ? other : one)).doesNotExist();
    }

    @Test
    void alwaysHoldsInThisRoomOnlyAndNotForARedirection() {
        Chat chat = open(RoomKind.PLAIN);
        assertThat(Posts.provokeRequest(chat, "@bash echo one", 1).body()).contains("`echo *`");
        assertThat(chat.ask("!always")).contains("tool said: one");
        assertThat(chat.awaitNotice("Granted")).contains("echo *");

        assertThat(chat.ask("@bash echo two")).contains("tool said: two");
        String name = unique("file");
        assertThat(chat.ask("@bash echo three > " + name)).contains("**#2**").doesNotContain("!always");
        Chat another = open(RoomKind.PLAIN);
        assertThat(another.ask("@bash echo four")).contains("**#1**");

        another.say("!stop");
        chat.say("!stop");
        chat.awaitNotice("Stopped");
        assertThat(file(name)).doesNotExist();
    }

    @Test
    void thumbsDecideInAnyToneButNotAStrangers() {
        Chat chat = open(RoomKind.PLAIN);
        String name = unique("file");
        Posts.react(chat, Posts.provokeRequest(chat, "@bash echo liked", 1), "👍🏽");
        Posts.awaitText(chat, "tool said: liked");

        TimelineEvent request = Posts.provokeRequest(chat, "@bash touch " + name, 2);
        PlainUser stranger = new PlainUser(Shared.synapse().register("stranger"));
        chat.user().invite(chat.room(), stranger.account().id());
        stranger.join(chat.room());
        Posts.react(chat.as(stranger), request, "👍");
        chat.as(stranger).say("!allow 2");
        Posts.react(chat, request, "👎\uFE0F");

        chat.awaitNotice("#2 denied");
        chat.awaitNotice("a request from the agent was denied");
        assertThat(file(name)).doesNotExist();
    }

    @Test
    void aQuestionTakesANumberSeveralNumbersOrFreeText() {
        Chat chat = open(RoomKind.PLAIN);
        assertThat(Posts.provokeRequest(chat, "@question", 1).body()).contains("Which colour?", "1. Red", "2. Blue");
        assertThat(chat.provokeNotice("1, 2")).contains("single choice");
        assertThat(chat.ask("2")).contains("tool said:", "Blue").doesNotContain("Red");

        Posts.provokeRequest(chat, """
                @tool question {"questions": [{"header": "Ores", "question": "Which ores?", "multiple": true, \
                "options": [{"label": "Iron", "description": "a"}, {"label": "Gold", "description": "b"}, \
                {"label": "Coal", "description": "c"}]}]}""", 2);
        assertThat(chat.ask("1 et 3")).contains("tool said:", "Iron", "Coal").doesNotContain("Gold");

        String colour = unique("doré");
        Posts.provokeRequest(chat, "@question", 3);
        assertThat(chat.ask(colour)).contains("tool said:", colour);
        assertThat(chat.ask("@history")).contains("@question").doesNotContain(colour);
    }

    @Test
    void aRequestAnsweredElsewhereIsMarkedSo() {
        Chat chat = open(RoomKind.PLAIN);
        String word = unique("word");
        Posts.provokeRequest(chat, "@bash echo " + word, 1);

        allowElsewhere(word);

        Posts.awaitText(chat, "tool said: " + word);
        chat.awaitNotice("#1 was answered elsewhere");
        assertThat(chat.provokeNotice("!allow 1")).contains("No request is open");
    }

    @Test
    void stopClosesAnOpenRequestAndTheNextOneStandsAlone() {
        Chat chat = open(RoomKind.PLAIN);
        String name = unique("file");
        Posts.provokeRequest(chat, "@bash touch " + name, 1);
        chat.say("!stop");
        chat.awaitNotice("Stopped");

        assertThat(Posts.provokeRequest(chat, "@bash echo fresh", 2).body()).contains("echo fresh");
        assertThat(chat.ask("!allow")).contains("tool said: fresh");
        assertThat(file(name)).doesNotExist();
        assertThat(chat.notices()).noneMatch(notice -> notice.contains("elsewhere"));
    }

    @Test
    void theReceiptShowsTheToolThenTheEndOfTheTextThenASummary() {
        Chat chat = open(RoomKind.PLAIN);
        Posts.provokeRequest(chat, "@bash echo watched", 1);
        assertThat(Posts.awaitEdit(chat, "🔧")).contains("echo watched");
        chat.ask("!allow");
        assertThat(Posts.awaitEdit(chat, "Done")).matches("✅ Done in .+ · [1-9][\\d,]* tokens · \\$\\d+\\.\\d{4}");

        assertThat(chat.ask("@slow 7")).isEqualTo(Posts.slowText(7));
        assertThat(Posts.awaitEdit(chat, "word1 word2")).contains("Working");
    }

    static JsonNode naming(String text, JsonNode requests) {
        return Json.items(requests).stream()
                .filter(request -> request.toString().contains(text))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aRoomAndItsThreadShareOneSeriesOfNumbers() {
        Chat chat = open(RoomKind.PLAIN);
        String name = unique("file");
        TimelineEvent first = Posts.provokeRequest(chat, "@bash touch " + name, 1);
        ObjectNode inThread = Json.object().put("msgtype", "m.text").put("body", "@bash echo threaded");
        inThread.putObject("m.relates_to").put("rel_type", "m.thread").put("event_id", chat.say("!status"));
        chat.user().send(chat.room(), "m.room.message", inThread);
        Posts.awaitRequest(chat, 2);

        ObjectNode crossed = Json.object().put("msgtype", "m.text").put("body", "!allow 2");
        crossed.putObject("m.relates_to").putObject("m.in_reply_to").put("event_id", first.id());
        chat.user().send(chat.room(), "m.room.message", crossed);
        chat.awaitNotice("Say which");
        assertThat(chat.ask("!allow 2")).contains("tool said: threaded");
        chat.say("!stop");
        chat.awaitNotice("Stopped");
        assertThat(file(name)).doesNotExist();
    }
}
