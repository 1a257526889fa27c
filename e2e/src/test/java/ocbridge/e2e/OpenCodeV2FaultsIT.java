package ocbridge.e2e;

import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Test;

class OpenCodeV2FaultsIT extends OpenCodeFaults {
    OpenCodeV2FaultsIT() {
        super(OpenCodeRelease.V2);
    }

    @Test
    void theAnswerToABackgroundJobIsDeliveredOnce() {
        assertABackgroundJobIsReported(RoomKind.PLAIN.openWith(bot));
    }

    @Test
    void theAnswerToABackgroundJobIsDeliveredWithEventsOff() {
        Account otherBot = Shared.synapse().register("bot");
        try (Daemon polling = newDaemon(otherBot).set("OPENCODE_EVENTS", false)) {
            polling.serve();
            assertABackgroundJobIsReported(RoomKind.PLAIN.openWith(otherBot));
        }
    }

    private void assertABackgroundJobIsReported(Chat chat) {
        String signal = unique("signal");
        assertThat(chat.ask("@tool shell "
                        + Json.object()
                                .put(
                                        "command",
                                        "until [ -e " + signal + " ]; do sleep 0.1; done; echo $((6 * 7))-built")
                                .put("background", true)))
                .startsWith("tool said:");

        Unchecked.run(() -> Files.createFile(openCode.workspace().resolve(signal)));

        assertThat(chat.awaitAnswers(2).get(1)).contains("42-built");
        chat.ask("later");
        assertThat(chat.answers()).hasSize(3).endsWith("echo: later");
    }
}
