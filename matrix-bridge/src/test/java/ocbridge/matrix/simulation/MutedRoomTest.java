package ocbridge.matrix.simulation;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.Test;

/** A room whose power levels forbid the bot to speak. */
class MutedRoomTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");
    private static final RoomId OTHER = new RoomId("!other:example.org");

    private World world;

    @Test
    void whatIsSentMeanwhileNeverRunsAndIsNamedAfterwards() {
        start(Set.of());
        world.homeserver.setMuted(ROOM, true);
        post("deploy", "!compact", "!allow 1", "!new");
        world.homeserver.post(OTHER, "elsewhere");
        world.pass(ofSeconds(30));
        assertThat(world.homeserver.botMessages(OTHER)).contains("answer to elsewhere");

        world.homeserver.setMuted(ROOM, false);
        post("again");
        world.settle();

        assertThat(said())
                .containsExactly(
                        declined("deploy"),
                        declined("!compact"),
                        declined("!allow 1"),
                        declined("!new"),
                        "answer to again");
        assertThat(world.openCode.ran).containsExactly("elsewhere", "again");
    }

    @Test
    void theRunningTurnsAnswerWaitsAndThePromptsBehindItAreDeclined() {
        start(Set.of());
        post("slow", "!queue second");
        postInThread("slow in a thread");
        postInThread("!queue behind it");
        world.pass(ofSeconds(5));

        world.homeserver.setMuted(ROOM, true);
        world.pass(ofHours(1));
        world.homeserver.setMuted(ROOM, false);
        world.settle();

        assertThat(said())
                .containsExactlyInAnyOrder(
                        declined("second"), declined("behind it"), "answer to slow", "answer to slow in a thread");
        assertThat(world.openCode.ran).containsExactlyInAnyOrder("slow", "slow in a thread");
    }

    @Test
    void aMuteThatNoSyncShowsIsFoundByARefusalAndItsEndByAskingAfterARestart() {
        start(Set.of());
        post("slow");
        world.pass(ofSeconds(5));

        world.homeserver.muted.add(ROOM);
        world.pass(ofSeconds(100));
        post("meanwhile");
        world.pass(ofSeconds(5));
        world.killDaemon(ofSeconds(5));
        world.homeserver.muted.clear();
        world.settle();

        assertThat(said()).containsExactly("answer to slow", declined("meanwhile"));
    }

    @Test
    void anAnswerSurvivesAMuteThatEndsBeforeItsRefusalIsLookedInto() {
        start(Set.of());
        post("slow");
        world.pass(ofSeconds(5));

        world.homeserver.muted.add(ROOM);
        world.homeserver.onMutedSend = world.homeserver.muted::clear;
        world.settle();

        assertThat(world.homeserver.muted).isEmpty();
        assertThat(said()).containsExactly("answer to slow");
    }

    @Test
    void aMutedBotCanBeStopped() {
        start(Set.of());
        post("endless");
        world.pass(ofSeconds(5));
        world.homeserver.setMuted(ROOM, true);

        post("!stop");
        world.pass(ofSeconds(20));
        assertThat(world.openCode.isAtWork()).isFalse();

        world.homeserver.setMuted(ROOM, false);
        world.settle();
        assertThat(said()).containsExactly(Phrase.STOPPED.in(Language.EN));
    }

    @Test
    void aThumbsUpApprovesNothingAndADenialStillWorks() {
        start(Set.of());
        post("command");
        world.pass(ofSeconds(20));
        world.homeserver.setMuted(ROOM, true);

        world.homeserver.react(ROOM, ModelHomeserver.USER, "**#1**", "👍");
        world.pass(ofSeconds(20));
        post("!deny");
        world.pass(ofSeconds(20));
        assertThat(world.openCode.requests.effects).isEmpty();
        assertThat(world.openCode.requests.denied).containsExactly("command");

        world.homeserver.setMuted(ROOM, false);
        world.settle();
        assertThat(said()).endsWith(declined("👍"), "🚫 #1 denied.", Phrase.TOOL_DENIED.in(Language.EN));
    }

    @Test
    void aPromptThatIsDeletedMeanwhileIsNotRepeated() {
        start(Set.of());
        world.homeserver.setMuted(ROOM, true);
        EventId secret = postInThread("a secret");
        post("kept");
        world.pass(ofSeconds(5));

        world.homeserver.add(
                ROOM,
                ModelHomeserver.USER,
                Json.object().put("type", "m.room.redaction").put("redacts", secret.value()));
        world.homeserver.setMuted(ROOM, false);
        world.settle();

        assertThat(said()).containsExactly(declined("kept"));
        assertThat(world.openCode.ran).isEmpty();
    }

    @Test
    void tenPromptsAreNamedAndTheRestShareANotice() {
        start(Set.of());
        for (int mute = 0; mute < 2; mute++) {
            world.homeserver.setMuted(ROOM, true);
            IntStream.range(0, 30).forEach(number -> post("prompt " + number));
            world.pass(ofSeconds(5));
            world.homeserver.setMuted(ROOM, false);
            world.settle();
        }

        List<String> once = Stream.concat(
                        IntStream.range(0, 10).mapToObj(number -> declined("prompt " + number)),
                        Stream.of(Phrase.MUTED_MORE.in(Language.EN)))
                .toList();
        assertThat(said()).isEqualTo(Stream.concat(once.stream(), once.stream()).toList());
        assertThat(world.openCode.ran).isEmpty();
    }

    @Test
    void aCrashAtAnyStepLeavesEachPromptOneOutcomeInOrder() {
        int steps = playMuteInMidTurn(Set.of()).taken();

        for (int step = 1; step <= steps; step++) {
            String trace = playMuteInMidTurn(Set.of(step)).trace();

            // A daemon that is down until the mute begins declines the first prompt too.
            String first = world.openCode.ran.contains("slow") ? "answer to slow" : declined("slow");
            assertThat(said()).as(trace).containsExactly(first, declined("meanwhile"), "answer to afterwards");
            assertThat(world.openCode.ran).as(trace).doesNotHaveDuplicates().doesNotContain("meanwhile");
        }
    }

    private Steps playMuteInMidTurn(Set<Integer> crashAt) {
        start(crashAt);
        post("slow");
        world.pass(ofSeconds(10));
        world.homeserver.setMuted(ROOM, true);
        world.pass(ofSeconds(90));
        post("meanwhile");
        world.pass(ofSeconds(30));
        world.homeserver.setMuted(ROOM, false);
        post("afterwards");
        world.settle();
        return world.steps;
    }

    private void start(Set<Integer> crashAt) {
        world = new World(storage, 1, Generation.V2, Map.of(), crashAt);
        world.pass(ofSeconds(1));
    }

    private void post(String... texts) {
        Stream.of(texts).forEach(text -> world.homeserver.post(ROOM, text));
    }

    private EventId postInThread(String text) {
        ObjectNode event = Json.object().put("type", "m.room.message");
        event.putObject("content")
                .put("msgtype", "m.text")
                .put("body", text)
                .putObject("m.relates_to")
                .put("rel_type", "m.thread")
                .put("event_id", "$root");
        return world.homeserver.add(ROOM, ModelHomeserver.USER, event);
    }

    /** Without receipts and their edits. */
    private List<String> said() {
        return world.homeserver.botMessages(ROOM).stream()
                .filter(body -> Stream.of("👀", "📥", "* ").noneMatch(body::startsWith))
                .toList();
    }

    private static String declined(String text) {
        return Phrase.MUTED.in(Language.EN, text);
    }
}
