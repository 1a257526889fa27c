package ocbridge.matrix.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rooms that have more to send than Synapse's default rate limit lets through. */
class FloodTest extends Simulation {
    private static final RoomId QUIET = new RoomId("!quiet:example.org");
    private static final List<RoomId> LOUD =
            List.of(new RoomId("!loud:example.org"), new RoomId("!louder:example.org"));
    private static final int FLOOD = 30;

    private World world;

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void aQuietRoomGetsTheNextSendAndTheLoudOnesShareTheRest(long seed) {
        world = new World(storage, seed, Generation.V2, Map.of("MATRIX_RATE_LIMIT", "synapse"), Set.of());
        world.homeserver.rateLimiter = new SendLimit(world.time)::takeASend;
        world.pass(ofSeconds(1));
        for (int i = 0; i < FLOOD; i++) {
            LOUD.forEach(room -> world.homeserver.post(room, "!help"));
        }
        world.pass(ofSeconds(30));

        for (int asked = 1; asked <= 8; asked++) {
            world.pass(ofMillis(world.random.nextInt(5000)));
            world.homeserver.post(QUIET, "!help");
            world.pass(ofSeconds(8));
            assertThat(world.homeserver.botMessages(QUIET)).hasSize(asked);
        }

        int before = sentToLoud(0) - sentToLoud(1);
        world.pass(ofSeconds(50));
        assertThat(sentToLoud(0) - sentToLoud(1)).isBetween(before - 1, before + 1);
        assertThat(sentToLoud(0)).isLessThan(FLOOD);
        world.settle();
        assertThat(List.of(sentToLoud(0), sentToLoud(1))).containsOnly(FLOOD);
    }

    private int sentToLoud(int which) {
        return world.homeserver.botMessages(LOUD.get(which)).size();
    }
}
