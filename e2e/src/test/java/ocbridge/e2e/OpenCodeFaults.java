package ocbridge.e2e;

import static ocbridge.e2e.ProxyErrors.assertError;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.fault.Fault;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.fault.Injection;
import ocbridge.e2e.fault.Request;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What rooms and turtles see when OpenCode, its provider or the way to it fails. The same on each generation. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OpenCodeFaults {
    static final Predicate<Request> EVENT_STREAM = request -> request.path().endsWith("/event");

    private final OpenCodeRelease release;
    OpenCodeServer openCode;
    FaultyProxy network;
    Account bot;
    Daemon daemon;

    OpenCodeFaults(OpenCodeRelease release) {
        this.release = release;
    }

    @BeforeAll
    void startServers() {
        openCode = OpenCodeServer.start(RIG, release, ShellRule.ALLOW, MODEL);
        network = new FaultyProxy(openCode);
        bot = Shared.synapse().register("bot");
        daemon = newDaemon(bot)
                .set("OPENCODE_BASE_URL", network.url())
                .set("LOG_LEVEL", "debug")
                .serve();
    }

    Daemon newDaemon(Account itsBot) {
        return Shared.withMatrix(Daemon.using(RIG, openCode), itsBot)
                .set("POLL_MS", 500)
                .set("APPROVALS", "opencode");
    }

    @AfterEach
    void liftFaults() {
        network.liftAll();
    }

    @AfterAll
    void stopServers() {
        daemon.close();
        network.close();
        openCode.close();
    }

    @ParameterizedTest
    @CsvSource({"@fail 402, 402.*scripted failure", "@empty, empty reply"})
    void aTurnWithNoAnswerGivesItsCauseAndNeverTheEarlierAnswer(String prompt, String cause) {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        TurtleClient turtle = TurtleClient.of(daemon);
        chat.ask("earlier");
        String session = turtle.ask("earlier").field("sessionId");

        assertThat(chat.provokeNotice(prompt)).containsPattern(cause).doesNotContain("earlier", OpenCodeHome.API_KEY);
        assertError(turtle.ask(session, prompt), 502, "agent_failed");

        chat.ask("later");
        assertThat(chat.answers()).containsExactly("echo: earlier", "echo: later");
    }

    @Test
    void aRetryingProviderIsReportedOnceWhileItRetries() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String prompt = "@fail 503 2 " + unique("flaky");

        assertThat(chat.ask(prompt)).isEqualTo("echo: " + prompt);

        assertThat(chat.notices())
                .filteredOn(notice -> !notice.startsWith(Chat.RECEIVED))
                .singleElement()
                .asString()
                .contains("scripted failure 503");
        assertThat(chat.fromBot()).last().matches(TimelineEvent::isText);
    }

    @Test
    void aWrongModelIsNamed() {
        Account otherBot = Shared.synapse().register("bot");
        try (Daemon mistaken = newDaemon(otherBot)
                .set("OPENCODE_MODEL", "scripted/missing")
                .set("OPENCODE_EVENTS", false)
                .serve()) {
            Chat chat = RoomKind.PLAIN.openWith(otherBot);

            assertThat(chat.provokeNotice("hello")).contains("scripted/missing");
            assertError(TurtleClient.of(mistaken).ask("hello"), 502, "agent_failed");
            assertThat(chat.answers()).isEmpty();
        }
    }

    @Test
    void textThatFollowsASilentToolStepIsWaitedFor() {
        String tool = release.isV2() ? "shell" : "bash";

        assertThat(RoomKind.PLAIN
                        .openWith(bot)
                        .ask("@tool " + tool + " {\"command\": \"sleep 3; echo late\", \"description\": \"Waits\"}"))
                .startsWith("tool said: late");
    }

    @Test
    void aDaemonKilledWhileTextStreamsDeliversItWholeAndOnce() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String prompt = "@slow 3 " + unique("streamed");
        chat.say(prompt);
        MODEL.awaitRun(prompt);

        daemon.kill();
        daemon.start();

        assertThat(chat.awaitAnswers(1).get(0)).startsWith("word1 word2 ").endsWith(" word30");
        assertThat(chat.ask("@history")).isEqualTo(prompt);
        assertThat(chat.answers()).hasSize(2);
        assertThat(MODEL.runsOf(prompt)).hasSize(1);
    }

    @Test
    void anOpenCodeKilledInMidTurnIsReportedFreesTheRoomAndRunsNothingAgain() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String key = unique("held");
        chat.ask("earlier");
        chat.say("@hold " + key);
        MODEL.awaitRun(key);

        openCode.kill();
        openCode.start();
        MODEL.release(key);

        chat.awaitNotice("cut off");
        chat.ask("later");
        assertThat(chat.answers()).containsExactly("echo: earlier", "echo: later");
        assertThat(chat.notices())
                .filteredOn(notice -> notice.contains("cut off"))
                .hasSize(1);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }

    @Test
    void aPromptWhoseResponseIsDroppedRunsOnce() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String prompt = unique("unconfirmed");
        Injection drop = network.inject(request -> request.body().contains(prompt), new Fault.DropResponse(), 1);

        assertThat(chat.ask(prompt)).isEqualTo("echo: " + prompt);

        assertThat(drop.hits()).hasSize(1);
        assertThat(chat.ask("@history")).isEqualTo(prompt);
        assertThat(MODEL.runsOf(prompt)).hasSize(1);
    }

    @Test
    void aRefusedEventStreamChangesNoOutcome() {
        spoilEventStream(Fault.BAD_GATEWAY);

        assertOutcomesAreTheUsualOnes();
    }

    @Test
    void aStreamOfHeartbeatsAloneChangesNoOutcome() {
        spoilEventStream(new Fault.Rewrite(line -> line.startsWith("data:") ? ": heartbeat\n" : line));

        assertOutcomesAreTheUsualOnes();
    }

    @Test
    void unknownEventsChangeNoOutcomeAndEachTypeIsLoggedOnce() {
        String type = unique("novel");
        spoilEventStream(new Fault.Rewrite(
                line -> line.replaceAll("\"type\":\"[^\"]*\"", "\"extra\":[1],\"type\":\"" + type + "\"")));

        assertOutcomesAreTheUsualOnes();
        assertThat(daemon.log()).containsOnlyOnce(type);
    }

    @Test
    void aStalledStreamChangesNoOutcomeAndIsOpenedAgain() {
        Injection stall = spoilEventStream(new Fault.Rewrite(line -> ""));

        assertOutcomesAreTheUsualOnes();
        stall.awaitHits(2);
    }

    @Test
    void aStopThatOpenCodeNeverAnswersStillFreesTheRoom() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String key = unique("held");
        chat.say("@hold " + key);
        MODEL.awaitRun(key);
        network.inject(request -> request.path().matches(".*/(interrupt|abort)"), new Fault.Swallow());

        assertThat(chat.provokeNotice("!stop")).contains("did not confirm the stop");
        network.liftAll();

        chat.ask("next");
        assertThat(chat.answers()).containsExactly("echo: next");
    }

    /** DeadlinesTest holds the deadlines; this holds the outcomes on a real server. */
    @Test
    void aFrozenOpenCodeLeavesNobodyWaitingAndRunsNothingLater() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        TurtleClient turtle = TurtleClient.of(daemon);
        List<String> sessions = IntStream.range(0, 14)
                .mapToObj(n -> turtle.createSession("frozen"))
                .toList();
        String key = unique("held");
        String lost = unique("lost");
        chat.say("@hold " + key);
        MODEL.awaitRun(key);

        ExecutorService turtles = Executors.newCachedThreadPool();
        openCode.whileFrozen(() -> {
            // More than there are threads, both to make sessions and to send prompts.
            List<CompletableFuture<Http.Response>> asks = Stream.concat(
                            IntStream.range(0, 12)
                                    .mapToObj(n -> CompletableFuture.supplyAsync(() -> turtle.ask(lost), turtles)),
                            sessions.stream()
                                    .map(session ->
                                            CompletableFuture.supplyAsync(() -> turtle.ask(session, lost), turtles)))
                    .toList();
            chat.say("!model");
            chat.say("!agent");
            chat.say("!project");
            chat.say("!stop");
            chat.awaitNotice("did not confirm the stop");
            assertThat(chat.notices())
                    .filteredOn(notice -> notice.contains("not reachable"))
                    .as("the commands that the stop did not wait for")
                    .hasSizeLessThan(3);
            asks.forEach(ask -> assertError(ask.join(), 502, "upstream_down"));
        });
        turtles.shutdown();

        // Before the next prompt, which would interrupt the session too.
        MODEL.awaitEnd(key);
        assertThat(chat.ask("next")).isEqualTo("echo: next");
        assertThat(turtle.ask(sessions.get(13), "@history").field("reply")).isEqualTo("(no history)");
        assertThat(MODEL.runsOf(lost)).isEmpty();
        assertThat(chat.notices()).noneMatch(notice -> notice.contains("Nothing is running"));
    }

    private Injection spoilEventStream(Fault fault) {
        Injection injection = network.inject(EVENT_STREAM, fault);
        network.cutConnections();
        injection.awaitHits(1);
        return injection;
    }

    private void assertOutcomesAreTheUsualOnes() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        assertThat(chat.ask("polled")).isEqualTo("echo: polled");
        assertThat(chat.provokeNotice("@fail 402")).contains("402");
        assertThat(chat.answers()).hasSize(1);
    }
}
