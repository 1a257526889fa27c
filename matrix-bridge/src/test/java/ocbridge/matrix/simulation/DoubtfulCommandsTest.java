package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoubtfulCommandsTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");

    private World world;

    @BeforeEach
    void start() {
        world = new World(storage, 1, Generation.V2, Map.of(), Set.of());
        world.pass(ofSeconds(1));
    }

    @ParameterizedTest
    @CsvSource({"!allow?, !allow", "!always 1 ?, !always", "!new?, !new", "!undo ?, !undo", "! away for lunch, !away"})
    void whatCannotBeTakenBackIsOnlySuggested(String typed, String suggested) {
        world.homeserver.post(ROOM, typed);
        world.settle();

        assertThat(world.homeserver.botMessages(ROOM)).containsExactly(Phrase.DID_YOU_MEAN.in(Language.EN, suggested));
    }

    @Test
    void anEditThatCorrectsANearMissCounts() {
        EventId mistyped = send(text("!stauts"));
        ObjectNode edit = text("* !status");
        edit.set("m.new_content", text("!status"));
        edit.putObject("m.relates_to").put("rel_type", "m.replace").put("event_id", mistyped.value());
        send(edit);

        assertThat(world.homeserver.botMessages(ROOM))
                .hasSize(2)
                .last()
                .asString()
                .contains("Idle");
    }

    private EventId send(ObjectNode content) {
        EventId id = world.homeserver.add(
                ROOM,
                ModelHomeserver.USER,
                Json.object().put("type", "m.room.message").set("content", content));
        world.settle();
        return id;
    }

    private static ObjectNode text(String body) {
        return Json.object().put("msgtype", "m.text").put("body", body);
    }
}
