package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.Turtle;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The Lua program against the real proxy. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OpenccIT {
    /** CraftOS lets a request be silent for 60 s at most. */
    private static final Duration LONG_SILENCE = Duration.ofSeconds(65);

    private static final String LONG_PROMPT = "@sleep " + LONG_SILENCE.toSeconds() + " " + unique("slow");
    private static CompletableFuture<Turtle.Screen> longTurn;

    private final Turtle turtle = Turtle.connectedTo(RIG, Shared.daemon());

    /** The other tests run during its silence. */
    @BeforeAll
    static void startLongTurn() {
        Turtle patient = Turtle.connectedTo(RIG, Shared.daemon());
        longTurn = CompletableFuture.supplyAsync(
                () -> patient.typeSlow(LONG_SILENCE, "opencc " + LONG_PROMPT), task -> new Thread(task).start());
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aTurnOutlastsTheLongestSilenceThatCraftOsAllows() {
        assertThat(longTurn.join().unwrapped()).contains("echo: " + LONG_PROMPT);
        assertThat(MODEL.runsOf(LONG_PROMPT)).hasSize(1);
    }

    @Test
    void theConversationOutlivesARebootUntilNewIsAsked() {
        assertThat(shown("opencc I found diamonds")).contains("echo: I found diamonds");
        assertThat(shown("opencc @history")).contains("I found diamonds");
        assertThat(shown("opencc --new", "opencc @history")).contains("(no history)");
    }

    @Test
    void withNoArgumentThePromptIsRead() {
        assertThat(shown("opencc", "  dig down  ")).contains("echo: dig down");
    }

    @Test
    void optionsStandInForTheSettings() {
        Turtle.Screen screen = new Turtle(RIG)
                .type("opencc --url " + Shared.daemon().url() + " --token " + Daemon.PROXY_TOKEN + " hello");

        assertThat(screen.unwrapped()).contains("echo: hello");
    }

    @Test
    void typedAccentsReachTheModel() {
        String prompt = unique("l'été à Noël");

        assertThat(shown("opencc " + prompt)).contains("echo: " + prompt);
        assertThat(MODEL.runsOf(prompt)).hasSize(1);
    }

    @Test
    void aReplyIsFoldedToWhatTheScreenCanShow() {
        assertThat(shown("opencc " + ScriptedModel.saying("Voilà — c’est l’été 😀")))
                .contains("Voilà - c'est l'été");
    }

    @Test
    void aReplyKeepsItsLineBreaksAndWrapsBetweenWords() {
        String sentence = "Refuel before mining, because an empty turtle stays wherever it happens to stop.";

        Turtle.Screen screen = turtle.type("opencc " + ScriptedModel.saying("First\nSecond\n" + sentence));

        assertThat(screen.text().lines().map(String::strip)).containsSequence("First", "Second");
        assertThat(screen.text().lines().skip(1))
                .as("the lines after the one typed")
                .allMatch(line -> line.length() <= Turtle.COLUMNS);
        assertThat(screen.unwrapped()).contains(sentence);
    }

    @Test
    void aReplyThatTheProxyCutsIsReadToItsEnd() {
        assertThat(shown("opencc --no-pager @long 5000"))
                .contains(ScriptedModel.longAnswer(5000).replaceAll("\\s+", " ").strip());
    }

    @Test
    void aQuestionIsAnsweredAtThePrompt() {
        assertThat(shown("opencc @question", "1,2", "2"))
                .contains("1. Red", "2. Blue", "single choice")
                .containsPattern("tool said: .*Blue");
    }

    @Test
    void theDocsExampleRuns() throws IOException {
        turtle.write("example.lua", docsExample(0));

        assertThat(shown("example")).contains("echo: Name a good fuel");
    }

    @Test
    void ctrlTStopsTheAgentInTheDocsParallelExample() throws IOException {
        String key = unique("never");
        turtle.write("example.lua", docsExample(1).replace("Plan a quarry.", "@hold " + key));
        CompletableFuture<Turtle.Screen> screen = turtle.startTyping("example", "opencc --status");
        MODEL.awaitRun(key);

        turtle.holdCtrlT();

        assertThat(screen.join().unwrapped()).contains("Terminated", "The agent is stopped");
        MODEL.awaitEnd(key);
    }

    @Test
    void httpsAtThePlainPortIsNamed() {
        String url = Shared.daemon().url().replace("http:", "https:");

        assertThat(advice("opencc --url " + url, "opencc hello")).contains("that port speaks plain HTTP");
    }

    @Test
    void anAnswerIsCollectedAfterARebootInMidTurn() {
        String key = unique("held");
        CompletableFuture<Turtle.Screen> interrupted = turtle.startTyping("opencc @hold " + key);
        MODEL.awaitRun(key);

        turtle.reboot();
        assertThat(interrupted.join().unwrapped()).contains("opencc --resume");
        MODEL.release(key);

        assertThat(shown("opencc --resume")).contains("echo: @hold " + key);
        assertThat(shown("opencc @history")).contains(key);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }

    @Test
    void ctrlTStopsTheAgentAndTheConversationGoesOn() {
        String key = unique("never");
        CompletableFuture<Turtle.Screen> screen = turtle.startTyping("opencc @hold " + key, "opencc hello");
        MODEL.awaitRun(key);

        turtle.holdCtrlT();

        assertThat(screen.join().unwrapped()).contains("The agent is stopped", "echo: hello");
        MODEL.awaitEnd(key);
    }

    @Test
    void aLostSessionAdvisesNewWhichCuresIt() {
        String session = TurtleClient.of(Shared.daemon()).createSession("lost");
        Shared.openCode().deleteSession(session);

        assertThat(advice("set opencc.session_id " + session, "opencc hello")).contains("run opencc --new");
        assertThat(shown("opencc --new", "opencc hello")).contains("echo: hello");
    }

    @Test
    void eachFailureHasItsOwnAdvice() {
        assertThat(advice("opencc " + "é".repeat(8193))).contains("too long");
        assertThat(advice("opencc @fail 400")).contains("The agent failed");
        assertThat(advice("set opencc.proxy_token occ_wrong", "opencc hello")).contains("refused the token");
        assertThat(advice("set opencc.proxy_url " + Ports.url(Ports.free()), "opencc hello"))
                .contains("Cannot reach the proxy");
    }

    @Test
    void theTimeoutEndsTheWaitAndThePromptIsNotSentAgain() {
        String key = unique("held");

        assertThat(advice("set opencc.timeout 2", "opencc @hold " + key)).contains("The agent is slow");
        assertThat(advice("opencc another")).contains("still on your last prompt");

        MODEL.release(key);
        assertThat(shown("set opencc.timeout 60", "opencc @hold " + key)).contains("echo: @hold " + key);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }

    private static String docsExample(int index) throws IOException {
        String page = Files.readString(Installed.inProject("docs/opencc-quickstart.md"));
        return page.split("```(lua)?", -1)[2 * index + 1];
    }

    private String shown(String... lines) {
        Turtle.Screen screen = turtle.type(lines);
        assertThat(screen.succeeded()).as(screen.text()).isTrue();
        return screen.unwrapped();
    }

    private String advice(String... lines) {
        Turtle.Screen screen = turtle.type(lines);
        assertThat(screen.succeeded()).as(screen.text()).isFalse();
        return screen.unwrapped();
    }
}
