package ocbridge.matrix.simulation;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In virtual time, so the documented seconds can be held exactly. */
class DeadlinesTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");

    @ParameterizedTest
    @EnumSource
    void aStopThatAFrozenOpenCodeCannotConfirmIsReportedAfterFifteenSeconds(Generation generation) {
        World world = withEndlessTurn(generation, Map.of());
        world.openCode.goSilent(ofMinutes(2));
        world.homeserver.post(ROOM, "!stop");

        world.pass(ofSeconds(30));

        assertThat(world.homeserver.botMessages(ROOM)).containsOnlyOnce(Phrase.STOP_UNCONFIRMED.in(Language.EN));
        assertThat(storage.inspector()
                        .count("FROM turn, matrix_inbox i WHERE DATEDIFF(SECOND, i.handled_at, ended_at) IN (15, 16)"))
                .isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aLongPollDoesNotHideAStopThatWorked(Generation generation) {
        World world = withEndlessTurn(generation, Map.of("POLL_MS", "60000", "OPENCODE_EVENTS", "false"));
        world.homeserver.post(ROOM, "!stop");

        world.pass(ofSeconds(14));

        assertThat(world.homeserver.botMessages(ROOM)).containsOnlyOnce(Phrase.STOPPED.in(Language.EN));
    }

    @ParameterizedTest
    @ValueSource(classes = {OutOfMemoryError.class, StackOverflowError.class, IllegalStateException.class})
    void aStepThatBreaksEndsItsTurnAndIsNotTriedAgain(Class<? extends Throwable> kind)
            throws ReflectiveOperationException {
        World world = new World(storage, 1, Generation.V2, Map.of(), Set.of());
        world.openCode.breaksWith = kind.getConstructor().newInstance();
        world.pass(ofSeconds(1));
        world.homeserver.post(ROOM, "too much");
        world.settle();

        assertThat(world.homeserver.botMessages(ROOM)).containsOnlyOnce(Phrase.INTERNAL.in(Language.EN));
        assertThat(world.openCode.calls).isOne();
    }

    private static World withEndlessTurn(Generation generation, Map<String, String> settings) {
        World world = new World(storage, 1, generation, settings, Set.of());
        world.pass(ofSeconds(1));
        world.homeserver.post(ROOM, "endless");
        world.pass(ofSeconds(25));
        assertThat(world.openCode.ran).containsExactly("endless");
        return world;
    }
}
