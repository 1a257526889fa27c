package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.Test;

class RoutinesTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");

    @Test
    void eachOccurrenceRunsOnceWhereverTheDaemonIsKilled() {
        int steps = runTwoOccurrences(Set.of());
        for (int step = 1; step <= steps; step++) {
            runTwoOccurrences(Set.of(step));
        }
    }

    private int runTwoOccurrences(Set<Integer> crashAt) {
        World world = scheduling("every 5m check", crashAt);
        world.pass(Duration.ofMinutes(13));

        assertThat(world.openCode.ran).as(world.steps::trace).containsExactly("check", "check");
        assertThat(said(world, "⏰ Routine 1 runs: check"))
                .as(world.steps::trace)
                .isEqualTo(2);
        assertThat(said(world, ModelSession.answerTo("check")))
                .as(world.steps::trace)
                .isEqualTo(2);
        return world.steps.taken();
    }

    @Test
    void afterDowntimeOneLateRunSaysSoAndTheOldTimesHold() {
        World world = scheduling("every 10m check", Set.of());
        world.killDaemon(Duration.ofMinutes(55));
        world.pass(Duration.ofMinutes(58));

        assertThat(world.openCode.ran).containsExactly("check");
        assertThat(said(world, "runs late. It was due on Tuesday 1 January 2030 at 01:10 (Europe/Paris)"))
                .isOne();
        world.pass(Duration.ofMinutes(3));
        assertThat(world.openCode.ran).hasSize(2);
    }

    @Test
    void aRunQueuesBehindABusyRoomAndNoSecondOnePilesUp() {
        World world = scheduling("every 5m check", Set.of());
        world.homeserver.post(ROOM, "endless");
        world.pass(Duration.ofMinutes(16));

        assertThat(said(world, "is skipped this time")).isEqualTo(2);
        assertThat(storage.inspector().count("FROM turn WHERE state = 'QUEUED'"))
                .isOne();
    }

    @Test
    void fiveFailuresInARowPauseItUntilItIsResumed() {
        World world = scheduling("every 5m failing", Set.of());
        world.pass(Duration.ofMinutes(45));
        assertThat(world.openCode.ran).hasSize(5);
        assertThat(said(world, "is paused, after 5 failures")).isOne();

        world.homeserver.post(ROOM, "!schedule resume 1");
        world.pass(Duration.ofMinutes(6));
        world.homeserver.post(ROOM, "!Unschedule #1.");
        world.pass(Duration.ofMinutes(20));
        assertThat(world.openCode.ran).hasSize(6);
    }

    @Test
    void aRoutineHasItsAuthorsPresentRights() {
        World world = scheduling("in 5m check", Set.of());
        storage.inspector().update("UPDATE routine SET actor_name = '@former:example.org'");
        world.pass(Duration.ofMinutes(6));
        assertThat(world.openCode.ran).isEmpty();
        assertThat(said(world, "may no longer use the agent.\nIt is kept")).isOne();

        storage.inspector().update("UPDATE routine SET actor_name = '@member:example.org'");
        world.homeserver.post(ROOM, "!schedule resume 1");
        world.settle();
        assertThat(world.openCode.ran).containsExactly("check");
        assertThat(storage.inspector().count("FROM turn WHERE actor_kind = 'MATRIX_MEMBER'"))
                .isOne();
        assertThat(storage.inspector().count("FROM routine")).isZero();
    }

    @Test
    void nothingRunsInARoomThatMutesTheBot() {
        World world = scheduling("every 5m check", Set.of());
        world.homeserver.setMuted(ROOM, true);
        world.pass(Duration.ofMinutes(6));
        world.homeserver.setMuted(ROOM, false);
        world.settle();

        assertThat(world.openCode.ran).isEmpty();
        assertThat(said(world, "did not start. The bot could not speak here.")).isOne();
    }

    @Test
    void aConversationHasTwentyAtMostAndNoCommandButAway() {
        World world = scheduling("in 1h !merge", Set.of());
        IntStream.rangeClosed(0, 20).forEach(count -> world.homeserver.post(ROOM, "!schedule in 1h check " + count));
        world.settle();

        assertThat(said(world, "no other command")).isOne();
        assertThat(said(world, "may have 20 routines")).isOne();
        assertThat(storage.inspector().count("FROM routine")).isEqualTo(20);
    }

    private World scheduling(String typed, Set<Integer> crashAt) {
        World world = new World(
                storage,
                1,
                Generation.V2,
                Map.of("TIME_ZONE", "europe/paris", "MEMBER_MXID", "@member:example.org"),
                crashAt);
        world.pass(ofSeconds(1));
        world.homeserver.post(ROOM, "!schedule " + typed);
        world.pass(ofSeconds(5));
        return world;
    }

    private static long said(World world, String text) {
        return world.homeserver.botMessages(ROOM).stream()
                .filter(body -> body.contains(text))
                .count();
    }
}
