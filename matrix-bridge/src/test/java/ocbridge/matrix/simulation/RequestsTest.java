package ocbridge.matrix.simulation;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Usage;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.WhenBusy;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Permissions and questions, as a room sees them. */
@ParameterizedClass
@EnumSource
class RequestsTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");
    private static final String ALLOWED = "✅ #1 allowed.";
    private static final String DENIED = "🚫 #1 denied.";
    private static final String ELSEWHERE = "☑️ #1 was answered elsewhere.";
    private static final String NO_EFFECT = "☑️ #1 ended before the agent got your answer, which had no effect.";
    private static final String NOT_YET =
            "🕓 #1: the agent has not confirmed your answer yet. I will say what becomes of it.";
    private static final String CUT_OFF = Phrase.CUT_OFF.in(Language.EN);
    private static final String STOPPED = Phrase.STOPPED.in(Language.EN);
    private static final String ENDED_BY_DENIAL = Phrase.TOOL_DENIED.in(Language.EN);

    @Parameter
    Generation generation;

    private World world;
    private ModelRequests tools;

    @BeforeEach
    void start() {
        Map<String, String> settings = Map.of("APPROVAL_TIMEOUT_MS", "600000", "MATRIX_ADMIN_ROOM", ROOM.value());
        world = new World(storage, 1, generation, settings, Set.of());
        tools = world.openCode.requests;
        world.pass(ofSeconds(1));
    }

    @Test
    void anApprovalSentWhileTheDaemonIsDownRunsTheCommandOnce() {
        provoke("command");
        world.killDaemon(ofMinutes(20));
        world.pass(ofMinutes(15));
        say("!allow");
        world.settle();

        assertThat(tools.effects).containsExactly("task-command");
        assertThat(posts()).hasSize(1);
        assertThat(notices()).containsExactlyInAnyOrder(ALLOWED, "answer to command");
    }

    @Test
    void aStoredApprovalIsDeliveredAfterAKill() {
        provoke("command");
        world.openCode.hanging.add("allow");
        say("!allow");
        world.pass(ofSeconds(2));
        assertThat(notices()).isEmpty();
        world.killDaemon(ofSeconds(5));
        world.openCode.hanging.clear();
        world.settle();

        assertThat(tools.effects).containsExactly("task-command");
        assertThat(notices()).containsExactlyInAnyOrder(ALLOWED, "answer to command");
    }

    @Test
    void anApprovalWrittenBeforeTheRequestDecidesNothingAndSilenceDenies() {
        world.killDaemon(ofSeconds(5));
        say("command");
        say("!allow");
        world.pass(ofMinutes(9));
        assertThat(notices()).containsExactly("No request is open.");
        world.settle();

        assertThat(tools.effects).isEmpty();
        assertThat(notices())
                .containsExactly(
                        "No request is open.", "⌛ #1 got no answer in time, so it was denied.", ENDED_BY_DENIAL);
    }

    @Test
    void alwaysHoldsAcrossAKillInThisRoomAndUntilANewSession() {
        provoke("command");
        say("!always");
        world.settle();
        world.killDaemon(ofSeconds(1));
        say("command2");
        world.settle();
        assertThat(tools.effects).containsExactly("task-command", "task-command2");
        assertThat(posts()).hasSize(1);
        assertThat(notices()).contains("✅ #1 allowed. Granted in this conversation, until !new: append *");

        RoomId other = new RoomId("!other:example.org");
        world.homeserver.post(other, "command3");
        say("!new");
        provoke("command4");
        assertThat(posts()).hasSize(2);
        assertThat(world.homeserver.botMessages(other)).anyMatch(body -> body.contains("append task-command3"));
        assertThat(tools.effects).hasSize(2);
    }

    @Test
    void anAlwaysThatHadNoEffectGrantsNothing() {
        provoke("command");
        world.openCode.restart(ofSeconds(1));
        say("!always");
        world.settle();
        provoke("command2");

        assertThat(posts()).hasSize(2);
        assertThat(tools.effects).isEmpty();
    }

    @Test
    void ofTwoAtOnceADenialWaitsSoThatItDoesNotTakeTheOtherDown() {
        provoke("pair");
        say("!allow");
        say("!deny 1 not that one");
        world.pass(ofSeconds(30));
        say("!allow 2");
        world.settle();

        assertThat(tools.effects).containsExactly("task-pair-b");
        assertThat(tools.heard).containsExactly("not that one");
        assertThat(notices())
                .containsExactlyInAnyOrder(
                        "Say which request you mean, as in !allow 1. Open: #1, #2",
                        DENIED,
                        "✅ #2 allowed.",
                        "answer to pair");
    }

    @Test
    void aStrangersReactionDecidesNothing() {
        provoke("command");
        world.homeserver.react(ROOM, new UserId("@stranger:example.org"), "**#1**", "👍");
        world.pass(ofSeconds(30));
        assertThat(notices()).isEmpty();
        world.homeserver.react(ROOM, ModelHomeserver.USER, "**#1**", "👎");
        world.settle();

        assertThat(tools.effects).isEmpty();
        assertThat(notices()).containsExactly(DENIED, ENDED_BY_DENIAL);
    }

    @ParameterizedTest
    @CsvSource({"2, Blue", "plutôt doré, plutôt doré"})
    void plainTextAnswersAQuestionAndIsNoPrompt(String typed, String heard) {
        provoke("question");
        say(typed);
        world.settle();

        assertThat(tools.heard).containsExactly(heard);
        assertThat(world.openCode.ran).containsExactly("question");
        assertThat(notices()).containsExactlyInAnyOrder("✅ #1 answered.", "answer to question");
    }

    @Test
    void aSubagentAsksInItsParentsRoomAndTheFolderStandsOutsideTheCommand() {
        provoke("nested-subagent");
        assertThat(posts().get(0))
                .contains("A subagent", "```\nappend task-nested-subagent\n```\nIn the folder `sub/folder`.");
        say("!allow");
        world.settle();

        assertThat(tools.effects).containsExactly("task-nested-subagent");
    }

    @ParameterizedTest
    @CsvSource({
        "command, !allow, 0",
        "command, !allow, 3",
        "command, !allow, 3600",
        "command, 👍, 3",
        "subagent, !always, 3",
        "question, 2, 3",
        "question, !answer 1 Red, 3600"
    })
    void anAnswerAfterOpenCodeDiedGetsOneTrueNotice(String prompt, String answer, int secondsDown) {
        provoke(prompt);
        world.openCode.restart(ofSeconds(secondsDown));
        if (answer.equals("👍")) {
            world.homeserver.react(ROOM, ModelHomeserver.USER, "**#1**", answer);
        } else {
            say(answer);
        }
        world.pass(ofSeconds(secondsDown));
        world.settle();

        assertThat(tools.effects).isEmpty();
        assertThat(notices()).containsExactlyInAnyOrder(NO_EFFECT, CUT_OFF);
    }

    @Test
    void aRequestThatARestartDroppedWasNotAnsweredElsewhere() {
        provoke("command");
        world.openCode.restart(ofSeconds(1));
        world.settle();
        say("!allow 1");
        world.settle();

        assertThat(notices()).containsExactly(CUT_OFF, "No request is open.");
    }

    @Test
    void anApprovalWaitsForAFrozenOpenCode() {
        provoke("command");
        world.openCode.goSilent(ofMinutes(2));
        say("!allow");
        world.pass(ofSeconds(100));
        assertThat(notices()).containsExactly(NOT_YET);
        world.settle();

        assertThat(tools.effects).containsExactly("task-command");
        assertThat(notices()).containsExactlyInAnyOrder(NOT_YET, ALLOWED, "answer to command");
    }

    @Test
    void anApprovalIsNotDeliveredOnceItsTurnWasGivenUp() {
        provoke("command");
        world.openCode.goSilent(ofMinutes(8));
        say("!allow");
        world.settle();

        assertThat(tools.effects).isEmpty();
        assertThat(notices()).containsExactly(NOT_YET, NO_EFFECT, CUT_OFF);
    }

    @Test
    void anApprovalThatMayHaveArrivedIsNotCalledEitherWay() {
        provoke("command");
        world.openCode.hanging.add("allow");
        say("!allow");
        world.pass(ofSeconds(3));
        world.openCode.restart(ofSeconds(1));
        world.settle();

        assertThat(notices())
                .containsExactlyInAnyOrder(
                        "❔ #1: I sent your answer, but the agent did not confirm it. It may have taken effect.",
                        CUT_OFF);
    }

    @Test
    void anApprovalThatIsFollowedByAStopRunsNothing() {
        provoke("command");
        world.openCode.hanging.add("interrupt");
        say("!allow");
        say("!stop");
        world.pass(ofSeconds(3));
        world.openCode.hanging.clear();
        world.settle();

        assertThat(tools.effects).isEmpty();
        assertThat(notices()).contains(NO_EFFECT).doesNotContain(ALLOWED, ELSEWHERE);
    }

    @Test
    void anApprovalAfterAnInterruptInOpenCodeHasNoEffect() {
        provoke("command");
        world.openCode.hanging.add("read");
        world.openCode.interruptElsewhere();
        say("!allow");
        world.pass(ofSeconds(8));
        world.openCode.hanging.clear();
        world.settle();

        assertThat(tools.effects).isEmpty();
        assertThat(notices()).containsExactlyInAnyOrder(NO_EFFECT, STOPPED);
    }

    @Test
    void anApprovalThatADenialInOpenCodeBeatIsNotCalledAllowed() {
        provoke("command");
        tools.denyElsewhere("task-command");
        say("!allow");
        world.settle();

        assertThat(notices()).containsExactlyInAnyOrder(ELSEWHERE, ENDED_BY_DENIAL);
    }

    @Test
    void aDenialThatAnApprovalInOpenCodeBeatIsCorrected() {
        provoke("command");
        tools.longestCommand = ofMinutes(3);
        tools.allowElsewhere("task-command");
        say("!deny");
        world.settle();

        assertThat(notices())
                .containsExactlyInAnyOrder(
                        DENIED,
                        "❗ #1 had already been accepted elsewhere, so the denial had no effect.",
                        "answer to command");
    }

    @Test
    void theAdminRoomIsNotToldThatATurtlesLostRequestWasAllowed() {
        world.core().attach(Conversation.Kind.TURTLE, new SilentTurtle());
        Conversation turtle =
                world.core().actions().conversations().create(Conversation.Kind.TURTLE, "miner", "", Choices.NONE);
        world.core()
                .actions()
                .prompting()
                .prompt(Actor.turtleToken("miner"), turtle, "job", "command", List.of(), WhenBusy.QUEUE);
        world.pass(ofSeconds(40));
        assertThat(posts()).singleElement().asString().contains("The turtle");
        world.openCode.restart(ofSeconds(3));
        say("!allow 1");
        world.settle();

        assertThat(notices()).containsExactly(NO_EFFECT);
    }

    @ParameterizedTest
    @CsvSource({"!allow, UPSTREAM_REFUSED", "!allow, UPSTREAM_SILENT", "!deny, UPSTREAM_REFUSED"})
    void aDecisionThatOpenCodeKeepsRefusingStopsItsTurn(String answer, Failure.Kind failure) {
        provoke("command");
        world.openCode.failing.putAll(Map.of("allow", failure, "deny", failure));
        say(answer);
        world.settle();

        assertThat(notices())
                .containsOnlyOnce(Phrase.DECISION_REFUSED.in(Language.EN))
                .doesNotContain(ALLOWED);
        assertThat(tools.effects).isEmpty();
        assertThat(tools.activeSessions()).isEmpty();
        say("next");
        world.settle();
        assertThat(notices()).endsWith("answer to next");
    }

    @Test
    void aRefusedDenialOfAStoppedTurnsRequestSparesTheNextTurn() {
        provoke("command");
        world.openCode.failing.put("deny", Failure.Kind.UPSTREAM_REFUSED);
        say("!stop");
        say("endless");
        world.pass(ofMinutes(3));

        assertThat(world.openCode.isAtWork()).isTrue();
        assertThat(storage.inspector().count("FROM request WHERE closed_at IS NULL"))
                .isZero();
    }

    @Test
    void anApprovalWhoseResponseWasLostIsConfirmedWhileItsCommandRuns() {
        provoke("command");
        tools.longestCommand = Duration.ofDays(100);
        world.openCode.unanswered.add("allow");
        say("!always");
        world.pass(ofMinutes(1));

        assertThat(tools.activeSessions()).isNotEmpty();
        assertThat(notices()).endsWith("✅ #1 allowed. Granted in this conversation, until !new: append *");
    }

    private record SilentTurtle() implements Transport {
        @Override
        public ToolPolicy tools(Conversation conversation, Turn turn) {
            return new ToolPolicy.NoTools();
        }

        @Override
        public boolean acceptsNotices() {
            return true;
        }

        @Override
        public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {}
    }

    private void say(String text) {
        world.homeserver.post(ROOM, text);
    }

    private void provoke(String prompt) {
        say(prompt);
        world.pass(ofSeconds(40));
        assertThat(posts()).anyMatch(post -> post.contains(ModelRequests.TASK + prompt));
    }

    private List<String> posts() {
        return world.homeserver.botMessages(ROOM).stream()
                .filter(body -> body.contains("**#"))
                .toList();
    }

    /** All but the requests themselves, and the receipts with their edits. */
    private List<String> notices() {
        return world.homeserver.botMessages(ROOM).stream()
                .filter(body ->
                        !body.contains("**#") && !Invariants.is(Phrase.RECEIVED, body) && !body.startsWith("* "))
                .toList();
    }
}
