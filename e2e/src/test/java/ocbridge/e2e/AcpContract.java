package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.AcpHome;
import ocbridge.e2e.server.AcpProgram;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * What a room gets from every ACP agent. Agents are slow to open a session, so the tests share one room, and those that
 * restart the daemon come last.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class AcpContract {
    private static final Pattern REQUEST = Pattern.compile("\\*\\*#(\\d+)\\*\\*");

    /** Where agents differ. The tests hold each to having exactly these, as {@code docs/backends.md} lists them. */
    enum Ability {
        QUESTIONS,
        COST,
        TURTLES,
        ASKS_BEFORE_EDITS,
        OWN_COMMANDS,
        PLAN_MODE
    }

    private final AcpProgram program;
    private final Set<Ability> abilities;
    private Path workspace;
    private Daemon daemon;
    private Chat chat;

    AcpContract(AcpProgram program, Ability... abilities) {
        this.program = program;
        this.abilities = Set.of(abilities);
    }

    @BeforeAll
    void start() {
        Account bot = Shared.synapse().register("bot");
        workspace = RIG.folder("workspace");
        daemon = Shared.withMatrix(Daemon.driving(RIG, AcpHome.create(RIG, program, MODEL), workspace), bot)
                .serve();
        chat = RoomKind.PLAIN.openWith(bot);
    }

    /** A test that failed in mid-turn must not fail the next. */
    @AfterEach
    void leaveTheRoomIdle() {
        if (!isIdle()) {
            chat.say("!stop");
            awaitIdle();
        }
    }

    @AfterAll
    void stop() {
        daemon.close();
    }

    @Test
    @Order(1)
    void aPromptIsRunOnceAndAnsweredExactly() {
        String prompt = unique("l'été <b>");

        assertThat(chat.ask(prompt)).isEqualTo("echo: " + prompt);

        awaitIdle();
        assertThat(MODEL.runsOf(prompt)).hasSize(1);
        assertThat(conversation().path("cost").asDouble() > 0)
                .as("a cost in %s", conversation())
                .isEqualTo(abilities.contains(Ability.COST));
    }

    @Test
    @Order(2)
    void anAnswerStreamsAndAStopEndsItForGood() {
        String key = unique("stopped");
        String asked = chat.say(key + " @slow 600");
        Posts.awaitEdit(chat, "word1 word2");

        chat.say("!stop");

        awaitNotice(asked, "Stopped");
        MODEL.awaitEnd(key);
        assertThat(ask("@slow 1")).isEqualTo(Posts.slowText(1));
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }

    @Test
    @Order(2)
    void aPromptThatWasStoppedBeforeItsFirstWordDoesNotJoinTheNext() {
        String key = unique("held");
        String asked = chat.say("@hold " + key);
        MODEL.awaitRun(key);

        chat.say("!stop");

        awaitNotice(asked, "Stopped");
        MODEL.awaitEnd(key);
        assertIsNotRunWithTheNextPrompt(key);
    }

    @Test
    @Order(2)
    void thoughtsShowInTheConsoleAndStayOutOfTheAnswer() {
        assertThat(ask("@think")).isEqualTo("thought about it");

        assertThat(thread()).containsPattern("(?s)class=\"reasoning\">.{0,300}Let me think\\.");
    }

    @Test
    @Order(2)
    void anEditGetsACardWithItsDiff() throws IOException {
        String line = unique("line");
        Path file = workspace.resolve(unique("notes") + ".txt");

        String prompt = "@write " + file + " " + line;
        String answer = abilities.contains(Ability.ASKS_BEFORE_EDITS)
                ? chat.ask("!allow " + provokeRequest(prompt, file.getFileName().toString()))
                : ask(prompt);

        assertThat(answer).contains("tool said:");
        assertThat(Files.readString(file)).isEqualTo(line + "\n");
        assertThat(thread()).containsPattern("class=\"added\"[^>]*>\\+" + line);
    }

    @Test
    @Order(2)
    void aCommandIsShownAndRunsOnceWhenAllowed() {
        assertAsksBeforeACommand();
    }

    @Test
    @Order(2)
    void aDeniedCommandIsNotRun() {
        String name = unique("denied");
        int request = provokeRequest("@bash touch " + name, "touch " + name);

        awaitNotice(chat.say("!deny " + request), "a request from the agent was denied");

        assertThat(ask("after the denial")).endsWith("after the denial");
        assertThat(workspace.resolve(name)).doesNotExist();
    }

    @Test
    @Order(2)
    void aQuestionIsAnsweredFromTheRoomIfTheAgentCanAskOne() {
        if (abilities.contains(Ability.QUESTIONS)) {
            provokeRequest("@question", "Which colour?", "1. Red", "2. Blue");
            assertThat(chat.ask("2")).contains("tool said:", "Blue").doesNotContain("Red");
        } else {
            assertThat(ask("@question"))
                    .containsPattern("tool unavailable: question|request_user_input is unavailable");
        }
    }

    @Test
    @Order(2)
    void aPictureReachesTheModel() throws Exception {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB), "png", png);
        String caption = unique("caption");
        ObjectNode picture = RoomMedia.upload(RoomKind.PLAIN, "m.image", caption, png.toByteArray())
                .put("filename", "photo.png");

        chat.user().send(chat.room(), "m.room.message", picture);

        Posts.awaitText(chat, caption);
        assertThat(new Http(MODEL.url()).get("/last").body()).containsPattern("data:image/\\w+;base64,[\\w/+]{50}");
    }

    @Test
    @Order(2)
    void theUsersOwnCommandRunsIfTheAgentListsIt() {
        String name = unique("Ada");
        awaitIdle();

        if (abilities.contains(Ability.OWN_COMMANDS)) {
            assertThat(ask("!run greet " + name)).contains("greet " + name);
        } else {
            assertThat(chat.provokeNotice("!run greet " + name)).contains("Nothing matches");
        }
    }

    @Test
    @Order(2)
    void onlyModesThatAskAreOfferedAndWhatTheBackendLacksIsOneSentence() {
        awaitIdle();

        String modes = chat.provokeNotice("!agent");

        assertThat(modes).doesNotContainPattern("(?i)auto|yolo|bypass|accept|full");
        assertThat(modes.contains("plan")).as(modes).isEqualTo(abilities.contains(Ability.PLAN_MODE));
        assertThat(chat.provokeNotice("!undo")).contains("does not record").hasLineCount(1);
    }

    @Test
    @Order(3)
    void aSessionIsRenamedAndFoundByItsFirstPrompt() {
        chat.provokeNotice("!rename Summer");

        assertThat(chat.provokeNotice("!sessions ete")).contains("1. Summer");
    }

    @Test
    @Order(3)
    void aTurtleGetsNoToolOrIsRefused() {
        String prompt = "@bash touch " + unique("turtle");

        Http.Response response = TurtleClient.of(daemon).ask(prompt);

        if (abilities.contains(Ability.TURTLES)) {
            assertThat(response.ok().path("reply").asText()).isEqualTo("tool unavailable: shell");
            assertThat(MODEL.runsOf(prompt).get(0).tools()).isEmpty();
        } else {
            assertThat(response.status()).as(response.body()).isGreaterThanOrEqualTo(400);
            assertThat(MODEL.runsOf(prompt)).isEmpty();
        }
    }

    @Test
    @Order(4)
    void aRestartEndsARunningCommandAndKeepsTheContextAndTheAsking() {
        String remembered = unique("remembered");
        ask(remembered);
        Path started = workspace.resolve(unique("started"));
        int request = provokeRequest("@bash touch " + started + " && tail -f " + started, "tail -f");
        String allowed = chat.say("!allow " + request);
        Wait.until("the command to start", () -> Files.exists(started));

        endWithAllItsProcesses(daemon::terminate);
        daemon.start();

        awaitNotice(allowed, "cut off");
        assertThat(ask("@history")).contains(remembered);
        assertAsksBeforeACommand();
    }

    @Test
    @Order(5)
    void aKillInMidTurnIsReportedOnceAndThePromptIsNeverRunAgain() {
        String earlier = unique("earlier");
        ask(earlier);
        String key = unique("killed");
        String asked = chat.say("@hold " + key);
        MODEL.awaitRun(key);

        endWithAllItsProcesses(daemon::kill);
        daemon.start();

        awaitNotice(asked, "cut off");
        assertThat(thread()).contains("echo: " + earlier, key);
        assertIsNotRunWithTheNextPrompt(key);
        assertThat(ask("@history")).contains(earlier);
        assertThat(noticesAfter(asked))
                .filteredOn(notice -> notice.contains("cut off"))
                .hasSize(1);
    }

    private void assertAsksBeforeACommand() {
        String word = unique("allowed");
        String command = "echo " + word + " | tee -a " + word;

        int request = provokeRequest("@bash " + command, command);
        assertThat(workspace.resolve(word)).doesNotExist();

        assertThat(chat.ask("!allow " + request)).contains("tool said:", word);
        assertThat(workspace.resolve(word)).hasContent(word);
    }

    private void assertIsNotRunWithTheNextPrompt(String key) {
        MODEL.release(key);
        String next = unique("next");

        assertThat(ask(next)).contains(next).doesNotContain(key);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }

    private void endWithAllItsProcesses(Runnable signal) {
        List<ProcessHandle> processes = daemon.process().descendants().toList();
        assertThat(processes).isNotEmpty();
        signal.run();
        // One that has ended has no command, even before it is reaped.
        Wait.until(
                "the agent's processes to end",
                () -> processes.stream()
                        .flatMap(process -> process.info().command().stream())
                        .toList(),
                List::isEmpty);
    }

    private String ask(String prompt) {
        awaitIdle();
        return chat.ask(prompt);
    }

    /** Returns the request's number. */
    private int provokeRequest(String prompt, String... shown) {
        String post = ask(prompt);
        assertThat(post).containsPattern(REQUEST).contains(shown);
        Matcher number = REQUEST.matcher(post);
        return Integer.parseInt(number.results().findFirst().orElseThrow().group(1));
    }

    private void awaitNotice(String after, String text) {
        Wait.until(
                "a notice with " + text,
                () -> noticesAfter(after),
                notices -> notices.stream().anyMatch(notice -> notice.contains(text)));
    }

    private List<String> noticesAfter(String eventId) {
        return chat.user().timeline(chat.room()).stream()
                .dropWhile(event -> !event.id().equals(eventId))
                .filter(event -> event.isNotice() && !event.isEdit())
                .map(TimelineEvent::body)
                .toList();
    }

    private void awaitIdle() {
        Wait.until("the room to be idle", this::isIdle);
    }

    private boolean isIdle() {
        return conversation().path("state").asText("idle").equals("idle");
    }

    /** The room's row, which is missing until its first prompt. */
    private JsonNode conversation() {
        return Json.items(daemon.admin().get("/api/sessions").ok()).stream()
                .filter(row -> row.path("address").asText().contains(chat.room()))
                .findFirst()
                .orElseGet(Json::object);
    }

    /** The room's page in the console. */
    private String thread() {
        return daemon.admin()
                .get("/sessions/" + conversation().path("id").asText())
                .body();
    }
}
