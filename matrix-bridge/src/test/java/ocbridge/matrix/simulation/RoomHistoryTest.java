package ocbridge.matrix.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a room remembers across a long silence or an upgrade. */
class RoomHistoryTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");

    /** From room version 12 on, an id names no server. */
    private static final RoomId SUCCESSOR = new RoomId("!successor");

    private World world;

    @BeforeEach
    void askOnce() {
        world = new World(storage, 1, Generation.V2, Map.of(), Set.of());
        world.pass(Duration.ofSeconds(1));
        ask(ROOM, "first");
    }

    @Test
    void aRoomsLastPromptIsRecognisedAfterTheOthersArePruned() {
        ask(ROOM, "last");
        storage.inspector().update("UPDATE matrix_inbox SET handled_at = handled_at - INTERVAL '8' DAY");
        world.pass(Duration.ofMinutes(11));
        assertThat(storage.inspector().count("FROM matrix_inbox")).isOne();

        world.homeserver.repeatLastEvent();
        ask(ROOM, "next week");

        assertThat(world.openCode.ran).containsExactly("first", "last", "next week");
    }

    @Test
    void anUpgradedRoomIsJoinedThroughTheServerOfWhoeverUpgradedIt() {
        world.homeserver.upgrade(ROOM, SUCCESSOR);
        world.settle();

        assertThat(world.homeserver.joins).containsExactly("!successor via example.org");
        assertTheConversationMoved();
    }

    @Test
    void theSessionFollowsLaterIfTheOtherServerWasOutOfReach() {
        world.homeserver.reachesOtherServers = false;
        world.homeserver.upgrade(ROOM, SUCCESSOR);
        world.settle();

        ask(SUCCESSOR, "invited by hand");

        assertTheConversationMoved();
    }

    private void ask(RoomId room, String prompt) {
        world.homeserver.post(room, prompt);
        world.settle();
    }

    private void assertTheConversationMoved() {
        assertThat(storage.inspector().list(row -> row.text("address"), "SELECT address FROM conversation"))
                .containsExactly(SUCCESSOR.value());
    }
}
