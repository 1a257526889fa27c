package ocbridge.matrix.simulation;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rooms on two servers: OpenCode on this machine, and one on another. */
class SeveralBackendsTest extends Simulation {
    private static final BackendName LAB = new BackendName("lab");
    private static final RoomId ROOM = room(0);
    private static final RoomId OTHER = room(1);

    private World world;
    private ModelOpenCode lab;

    @Test
    void aBurstOfNewRoomsIsSharedEvenly() {
        start(Map.of(), Set.of(), BackendName.OPENCODE, LAB);
        IntStream.range(0, 6).forEach(i -> world.homeserver.post(room(i), "slow " + i));
        world.settle();

        assertThat(lab.ran).hasSize(3);
        assertThat(world.openCode.ran).hasSize(3);
    }

    @Test
    void aCrashAtAnyStepRunsEachPromptOnceAndOnOneServer() {
        int steps = promptTwoRooms(Set.of());
        for (int step = 1; step <= steps; step++) {
            promptTwoRooms(Set.of(step));
        }
    }

    private int promptTwoRooms(Set<Integer> crashAt) {
        start(Map.of(), crashAt, BackendName.OPENCODE, LAB);
        world.homeserver.post(ROOM, "one");
        world.homeserver.post(OTHER, "two");
        world.settle();

        String trace = world.steps.trace();
        assertThat(Stream.concat(world.openCode.ran.stream(), lab.ran.stream()))
                .as(trace)
                .containsExactlyInAnyOrder("one", "two");
        assertThat(world.homeserver.botMessages(ROOM)).as(trace).containsOnlyOnce("answer to one");
        assertThat(world.homeserver.botMessages(OTHER)).as(trace).containsOnlyOnce("answer to two");
        return world.steps.taken();
    }

    @Test
    void aNewRoomAvoidsADefaultThatIsDown() {
        start(Map.of(), Set.of(), BackendName.OPENCODE, LAB);
        world.openCode.restart(ofHours(1));
        say(ROOM, "one");
        say(OTHER, "two");

        assertThat(lab.ran).containsExactly("one", "two");
    }

    @Test
    void aPromptWaitsOutAShortOutageOfEveryDefaultAndIsRefusedInALongOne() {
        start(Map.of(), Set.of(), BackendName.OPENCODE, LAB);
        world.openCode.restart(ofHours(1));
        lab.restart(ofSeconds(7));
        say(ROOM, "one");
        lab.restart(ofHours(1));
        say(OTHER, "two");

        assertThat(lab.ran).containsExactly("one");
        assertThat(said(OTHER, Phrase.UPSTREAM_DOWN)).hasSize(1);
    }

    @Test
    void aSessionStaysOnItsServerWhenTheDefaultChanges() {
        start(Map.of(), Set.of(), LAB);
        say(ROOM, "one");
        restartWithDefault(BackendName.OPENCODE);
        say(ROOM, "two");
        say(OTHER, "three");

        assertThat(lab.ran).containsExactly("one", "two");
        assertThat(lab.called).containsOnlyOnce("createSession");
        assertThat(world.openCode.ran).containsExactly("three");
    }

    @Test
    void aServerWithNoWorkIsNeverCalled() {
        start(Map.of(), Set.of(), LAB);
        say(ROOM, "slow");

        assertThat(lab.ran).containsExactly("slow");
        assertThat(world.openCode.called).isEmpty();
    }

    @Test
    void aDecisionReachesOnlyItsOwnServerThoughBothFoldersHaveOnePath() {
        start(Map.of(), Set.of(), BackendName.OPENCODE);
        world.homeserver.post(OTHER, "command here");
        say(ROOM, "!backend lab");
        say(ROOM, "command there");
        say(ROOM, "!allow");

        assertThat(lab.requests.effects).containsExactly("task-command there");
        assertThat(world.openCode.requests.effects).isEmpty();

        say(OTHER, "!allow");
        assertThat(world.openCode.requests.effects).containsExactly("task-command here");
    }

    @Test
    void aStopReachesOnlyItsOwnServer() {
        start(Map.of(), Set.of(), BackendName.OPENCODE);
        say(OTHER, "endless here");
        say(ROOM, "!backend lab");
        say(ROOM, "endless there");
        say(ROOM, "!stop");

        assertThat(said(ROOM, Phrase.STOPPED)).hasSize(1);
        assertThat(lab.isAtWork()).isFalse();
        assertThat(world.openCode.isAtWork()).isTrue();
    }

    @Test
    void theWorkOfARemovedServerEndsOnceAndItsRoomCanMoveOn() {
        start(Map.of(), Set.of(), LAB);
        say(ROOM, "command");
        world.servers.remove(LAB);
        restartWithDefault(BackendName.OPENCODE);
        world.settle();
        assertThat(said(ROOM, Phrase.BACKEND_REMOVED)).hasSize(1);

        say(ROOM, "refused");
        assertThat(said(ROOM, Phrase.BACKEND_REMOVED)).hasSize(2);

        say(ROOM, "!backend opencode");
        say(ROOM, "again");
        assertThat(world.openCode.ran).containsExactly("again");
    }

    @Test
    void aFileHereIsNotSentForOneWithTheSamePathOnAnotherMachine(@TempDir Path workspace) throws IOException {
        Files.writeString(workspace.resolve("notes.txt"), "of this machine");
        start(Map.of("OPENCODE_WORKSPACE", workspace.toString()), Set.of(), LAB);
        say(ROOM, "see [notes](notes.txt)");
        say(ROOM, "!get notes.txt");

        assertThat(said(ROOM, Phrase.SEND_ELSEWHERE)).hasSize(2);
        assertThat(world.homeserver.sentFiles).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"!diff, NO_FILE_CHANGES", "!undo, NO_FILE_CHANGES", "!redo, NO_FILE_CHANGES", "!compact, NO_COMPACTION"
    })
    void aCommandThatTheBackendLacksSaysSoAndLeavesTheSessionAlone(String command, Phrase sentence) {
        start(Map.of(), Set.of(), LAB);
        say(ROOM, "one");
        lab.called.clear();
        say(ROOM, command);

        assertThat(said(ROOM, sentence)).hasSize(1);
        assertThat(lab.called).isEmpty();
    }

    private void start(Map<String, String> settings, Set<Integer> crashAt, BackendName... defaults) {
        world = new World(storage, 1, Generation.V2, settings, crashAt);
        lab = world.addServer(LAB, Generation.V1);
        world.defaults = List.of(defaults);
        world.pass(ofSeconds(1));
    }

    private void restartWithDefault(BackendName name) {
        world.defaults = List.of(name);
        world.killDaemon(ofSeconds(1));
        world.pass(ofSeconds(5));
    }

    private void say(RoomId room, String text) {
        world.homeserver.post(room, text);
        world.pass(ofSeconds(45));
    }

    private List<String> said(RoomId room, Phrase phrase) {
        return world.homeserver.botMessages(room).stream()
                .filter(body -> Invariants.is(phrase, body))
                .toList();
    }

    private static RoomId room(int number) {
        return new RoomId("!room" + number + ":example.org");
    }
}
