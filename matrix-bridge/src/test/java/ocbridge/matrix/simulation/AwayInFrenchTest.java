package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwayInFrenchTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "failing, L’agent a échoué, Fin du travail : échec",
        "endless, arrêté** · 1 min 3, Fin du travail : arrêt demandé",
        "question, `une question` Personne n’est là pour répondre., ''"
    })
    void theReportAndTheHandoffAreFrench(String ticket, String inReport, String inHandoff) {
        World world = new World(storage, 1, Generation.V2, Map.of("BRIDGE_LANG", "fr"), Set.of());
        world.pass(ofSeconds(1));
        world.startAwayRun(ROOM, folder, ticket);
        world.pass(ofSeconds(90));
        if (world.openCode.isAtWork()) {
            world.homeserver.post(ROOM, "! Away stop.");
        }
        world.settle();

        assertThat(world.homeserver.botMessages(ROOM))
                .hasSize(2)
                .first()
                .asString()
                .contains(inReport, inHandoff)
                .doesNotContain("Handoff", "AGENT_FAILED", "Files", "Refused", "no notes");
        if (!inHandoff.isEmpty()) {
            assertThat(folder.resolve(".opencode/work/handoff.md")).content().contains("# Passation", inHandoff);
        }
    }
}
