package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

class SessionsCommandIT {
    @Test
    void aRunningDaemonShowsARoomInMidTurn() {
        Daemon daemon = Shared.daemon();
        String name = unique("room");
        String key = unique("held");
        Chat chat = Chat.open(Shared.plainUser(), NewRoom.plain(name), Shared.bot());
        chat.say("@hold " + key);
        MODEL.awaitRun(key);

        JsonNode row = row(daemon, Shared.openCode().sessionsTitled(name).get(0));

        MODEL.release(key);
        assertThat(row.path("kind").asText()).isEqualTo("room");
        assertThat(row.path("address").asText()).isEqualTo(chat.room());
        assertThat(row.path("state").asText()).isEqualTo("running");
    }

    @Test
    void aStoppedDaemonShowsWhatItShowedRunning() {
        try (Daemon daemon = Shared.newDaemon().serve()) {
            Instant start = Instant.now().minusSeconds(1);
            TurtleClient turtle = TurtleClient.of(daemon);
            String session = turtle.ask(Json.object().put("turtleId", "miner").put("prompt", "one"))
                    .field("sessionId");
            turtle.ask(session, "two");
            JsonNode running = row(daemon, session);

            daemon.terminate();

            assertThat(row(daemon, session)).isEqualTo(running);
            assertThat(running.path("kind").asText()).isEqualTo("turtle");
            assertThat(running.path("state").asText()).isEqualTo("idle");
            assertThat(running.path("turns").asInt()).isEqualTo(2);
            assertThat(Instant.parse(running.path("lastUsedAt").asText())).isBetween(start, Instant.now());
            assertThat(daemon.run("sessions").output()).contains("turtle", "miner", session, "idle");
        }
    }

    @Test
    void aDaemonThatNeverRanHasNoSessions() {
        assertThat(rows(Shared.newDaemon())).isEmpty();
    }

    private static JsonNode row(Daemon daemon, String session) {
        List<JsonNode> rows = rows(daemon);
        return rows.stream()
                .filter(row -> row.path("sessionId").asText().equals(session))
                .findFirst()
                .orElseThrow(() -> new AssertionError(session + " is not in " + rows));
    }

    private static List<JsonNode> rows(Daemon daemon) {
        Rig.Finished sessions = daemon.run("sessions", "--json");
        assertThat(sessions.status()).as(sessions.errors()).isZero();
        JsonNode rows = Json.parse(sessions.output());
        assertThat(rows.isArray()).as(sessions.output()).isTrue();
        return Json.items(rows);
    }
}
