package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stopping an away run from a room that cannot handle its messages as usual. */
class AwayStopTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");

    @TempDir
    Path folder;

    private World world;

    @BeforeEach
    void startRun() {
        world = new World(storage, 1, Generation.V2, Map.of(), Set.of());
        world.pass(ofSeconds(1));
        world.startAwayRun(ROOM, folder, "endless ticket");
        world.pass(ofSeconds(5));
        assertThat(world.openCode.isAtWork()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"!away stop", "!stop"})
    void aStopDoesNotWaitBehindAHungCommand(String stop) {
        world.homeserver.failsRoomNames = true;
        post("!help", stop);
        assertThat(world.openCode.isAtWork()).isFalse();

        world.homeserver.failsRoomNames = false;
        assertReportedAsStopped();
    }

    @ParameterizedTest
    @ValueSource(strings = {"endless", "!queue endless"})
    void aStopThatFollowsAnUnreadPromptSparesTheRun(String prompt) {
        world.homeserver.failsRoomNames = true;
        post("!help", prompt, "!stop");
        world.homeserver.failsRoomNames = false;
        world.pass(ofSeconds(30));

        assertThat(runsGoing()).isOne();
        assertThat(world.homeserver.botMessages(ROOM)).contains(Phrase.STOPPED.in(Language.EN));
    }

    @Test
    void aStopThatEndedATurnEarlySparesTheRun() {
        post("endless");
        world.homeserver.failsRoomNames = true;
        post("!help", "!stop");
        post("!help");
        world.homeserver.failsRoomNames = false;
        world.pass(ofSeconds(30));

        assertThat(runsGoing()).isOne();
        assertThat(world.homeserver.botMessages(ROOM)).contains(Phrase.STOPPED.in(Language.EN));
    }

    @Test
    void aMutedRoomCanStopItsRun() {
        world.homeserver.setMuted(ROOM, true);
        post("!away stop");
        assertThat(world.openCode.isAtWork()).isFalse();

        world.homeserver.setMuted(ROOM, false);
        assertReportedAsStopped();
    }

    private void assertReportedAsStopped() {
        world.settle();
        assertThat(world.homeserver.botMessages(ROOM))
                .doesNotContain(Phrase.NOTHING_TO_STOP.in(Language.EN))
                .filteredOn(body -> body.contains("Away run stopped"))
                .hasSize(1);
    }

    private int runsGoing() {
        return storage.inspector().count("FROM away_run WHERE ending IS NULL");
    }

    private void post(String... texts) {
        Stream.of(texts).forEach(text -> world.homeserver.post(ROOM, text));
        world.pass(ofSeconds(15));
    }
}
