package ocbridge.matrix.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Corrections in mid-turn. A slow prompt takes steers after 8 s, and ends after 17 s. */
class SteeringTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");
    private static final UserId OTHER = new UserId("@other:example.org");

    private World world;

    @ParameterizedTest
    @EnumSource
    void steersBetweenTwoStepsShareTheTurnsAnswerAndOvertakeTheQueue(Generation generation) {
        begin(generation, Map.of("BUSY_POLICY", "steer"), "slow");
        post("!queue later", "left", "!steer up");
        world.settle();

        assertThat(world.openCode.ran).containsExactly("slow", "left", "up", "later");
        assertThat(answers()).containsExactly("answer to slow and left and up", "answer to later");
        assertThat(said(Phrase.STEERING)).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void steersDuringTheLastStepAreAnsweredAfterIt(Generation generation) {
        begin(generation, Map.of(), "slow");
        world.pass(ofSeconds(9));
        post("!steer left", "!steer up");
        world.settle();

        assertThat(answers()).containsExactly("answer to slow", "answer to left and up");
    }

    @ParameterizedTest
    @EnumSource
    void aSteerWaitsForAPermissionAndRunsNextIfADenialEndsTheTurn(Generation generation) {
        begin(generation, Map.of(), "command");
        world.pass(ofSeconds(5));
        post("!queue later", "!steer left");
        assertThat(said(Phrase.STEERING)).singleElement().asString().contains("!allow 1");
        post("!deny");
        world.settle();

        assertThat(world.openCode.ran).containsExactly("command", "left", "later");
        assertThat(said(Phrase.STEER_MISSED)).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aStopEndsTheTurnAndItsSteer(Generation generation) {
        begin(generation, Map.of(), "endless");
        post("!steer left");
        post("!stop");
        world.settle();
        post("after");
        world.settle();

        assertThat(world.openCode.ran).containsExactly("endless", "after");
        assertThat(said(Phrase.STOPPED)).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aRestartOfOpenCodeRunsOnlyTheSteerThatTheModelNeverGot(Generation generation) {
        begin(generation, Map.of(), "slow");
        post("!steer taken");
        world.pass(ofSeconds(7));
        post("!steer parked");
        world.openCode.restart(ofSeconds(1));
        world.settle();

        assertThat(world.openCode.ran).containsExactly("slow", "taken", "parked");
        assertThat(said(Phrase.CUT_OFF)).hasSize(1);
        assertThat(answers()).containsExactly("answer to parked");
    }

    @Test
    void aSteerThatCannotBeSentRunsOnceAfterTheTurn() {
        List<Consumer<ModelOpenCode>> faults = List.of(
                agent -> agent.steers = false,
                agent -> agent.failing.put("steer", Failure.Kind.UPSTREAM_REFUSED),
                agent -> agent.hanging.add("steer"));
        for (Consumer<ModelOpenCode> fault : faults) {
            begin(Generation.V1, Map.of(), "slow");
            fault.accept(world.openCode);
            post("!steer left");
            world.settle();

            assertThat(answers()).containsExactly("answer to slow", "answer to left");
            assertThat(said(Phrase.STEER_MISSED)).hasSize(1);
        }
    }

    @Test
    void aBareCommandTakesItsOwnSendersRefusedMessageOnceEvenAfterAKill() {
        begin(Generation.V2, Map.of("ALLOWED_MXID", ModelHomeserver.USER + "," + OTHER), "endless");
        EventId quoted = world.homeserver.add(ROOM, new UserId("@author:example.org"), message("the plan"));
        ObjectNode reply = message("no, wait");
        reply.withObject("/content/m.relates_to/m.in_reply_to").put("event_id", quoted.value());
        world.homeserver.add(ROOM, ModelHomeserver.USER, reply);
        world.pass(ofSeconds(2));
        assertThat(said(Phrase.BUSY)).singleElement().asString().contains("!steer", "!queue");

        world.killDaemon(ofSeconds(1));
        world.homeserver.add(ROOM, OTHER, message("!steer"));
        post("!queue", "!queue");
        world.pass(ofSeconds(5));
        world.openCode.interruptElsewhere();
        world.settle();

        assertThat(world.openCode.ran)
                .containsExactly("endless", "In reply to @author:example.org:\n> the plan\n\nno, wait");
        assertThat(said(Phrase.STEER_USAGE)).hasSize(1);
        assertThat(said(Phrase.QUEUE_USAGE)).hasSize(1);
    }

    @Test
    void aRefusedMessageFollowsItsEditsAndIsNotKeptForLong() throws SQLException {
        begin(Generation.V2, Map.of(), "slow");
        EventId refused = world.homeserver.add(ROOM, ModelHomeserver.USER, message("lfet"));
        ObjectNode edit = message("* left");
        edit.withObject("/content/m.new_content").put("msgtype", "m.text").put("body", "left");
        edit.withObject("/content/m.relates_to").put("rel_type", "m.replace").put("event_id", refused.value());
        world.homeserver.add(ROOM, ModelHomeserver.USER, edit);
        post("!steer", "regretted");
        world.pass(Duration.ofMinutes(41));

        assertThat(answers()).containsExactly("answer to slow and left");
        assertThat(storage.dump()).doesNotContain("regretted");
    }

    /** One steer joins, one meets the last step, and one meets a failure. */
    @ParameterizedTest
    @EnumSource
    void aCrashAtAnyStepLosesNoSteerAndRepeatsNone(Generation generation) throws SQLException {
        int steps = play(generation, Set.of()).taken();
        assertThat(answers()).containsExactly("answer to p-slow and p-joins", "answer to p-missed");
        for (int step = 1; step <= steps; step++) {
            assertThat(play(generation, Set.of(step)).crashes()).isOne();
        }
    }

    private Steps play(Generation generation, Set<Integer> crashAt) throws SQLException {
        world = new World(storage, 1, generation, Map.of(), crashAt);
        List<String> prompts = List.of("p-slow", "p-joins", "p-slow-failing", "p-missed");
        world.homeserver.post(ROOM, prompts.get(0));
        while (world.openCode.ran.isEmpty()) {
            world.pass(ofSeconds(1));
        }
        List<Integer> pauses = List.of(11, 16, 0);
        for (int i = 0; i < pauses.size(); i++) {
            world.homeserver.post(ROOM, "!steer " + prompts.get(i + 1));
            world.pass(ofSeconds(pauses.get(i)));
        }
        world.settle();

        String trace = world.steps.trace();
        assertThat(world.openCode.ran).as(trace).isEqualTo(prompts);
        String answered = String.join(" ", answers()) + " ";
        assertThat(answered).as(trace).containsOnlyOnce("p-slow ");
        assertThat(List.of(answered.split(" ")).stream().filter(prompts::contains))
                .as(trace)
                .doesNotHaveDuplicates();
        // The rest were part of the one turn that failed.
        int done = storage.inspector().count("FROM turn WHERE state = 'DONE'");
        assertThat(prompts)
                .as(trace)
                .filteredOn(prompt -> answered.contains(prompt + " "))
                .hasSize(done);
        assertThat(said(Phrase.AGENT_FAILED)).as(trace).hasSize(done == prompts.size() ? 0 : 1);
        assertThat(storage.inspector().count("FROM turn WHERE failure = 'AGENT_FAILED'"))
                .as(trace)
                .isEqualTo(prompts.size() - done);
        assertThat(storage.dump()).as(trace).doesNotContain(prompts);
        return world.steps;
    }

    /** Returns once the model has the prompt. */
    private void begin(Generation generation, Map<String, String> settings, String prompt) {
        world = new World(storage, 1, generation, settings, Set.of());
        world.pass(ofSeconds(1));
        world.homeserver.post(ROOM, prompt);
        while (world.openCode.ran.isEmpty()) {
            world.pass(ofMillis(500));
        }
    }

    private void post(String... texts) {
        for (String text : texts) {
            world.homeserver.post(ROOM, text);
        }
        world.pass(ofSeconds(3));
    }

    private List<String> answers() {
        return world.homeserver.botMessages(ROOM).stream()
                .filter(body -> body.startsWith(ModelSession.answerTo("")))
                .toList();
    }

    private List<String> said(Phrase phrase) {
        return world.homeserver.botMessages(ROOM).stream()
                .filter(body -> Invariants.is(phrase, body))
                .toList();
    }

    private static ObjectNode message(String body) {
        ObjectNode event = Json.object().put("type", "m.room.message");
        event.putObject("content").put("msgtype", "m.text").put("body", body);
        return event;
    }
}
