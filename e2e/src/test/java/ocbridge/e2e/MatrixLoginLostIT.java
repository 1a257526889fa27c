package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.fault.Fault;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class MatrixLoginLostIT {
    private final Account bot = Shared.synapse().register("bot");

    @Test
    void withAPasswordARevokedTokenGivesANewSignedDeviceAndTheRoomGoesOn() {
        try (Daemon daemon = Shared.newDaemon(bot).serve()) {
            Chat chat = RoomKind.ENCRYPTED.openWith(bot);
            chat.ask("before");
            JsonNode before = publishedKeys();

            revokeEveryToken();

            awaitAnotherSignedDevice(before);
            assertThat(daemon.log()).contains("logged the bot's device out");
            assertGoesOn(chat);
        }
    }

    @Tag("slow") // CI has LoginTest.
    @Test
    void anExpiredTokenIsRenewedOnTheSameDeviceWhichStillReadsTheRoom() {
        try (FaultyProxy homeserver = new FaultyProxy(Shared.synapse());
                Daemon daemon = Shared.newDaemon(bot)
                        .set("MATRIX_HOMESERVER_URL", homeserver.url())
                        .serve()) {
            Chat chat = RoomKind.ENCRYPTED.openWith(bot);
            chat.ask("before");
            JsonNode before = publishedKeys();

            homeserver.whileDown(() -> {
                homeserver.inject(request -> request.path().endsWith("/sync"), Fault.Refuse.json(401, """
                        {"errcode": "M_UNKNOWN_TOKEN", "error": "Access token has expired", "soft_logout": true}"""), 1);
                // Under the room key that the bot got before, and that nobody will send again.
                chat.say("meanwhile");
            });

            assertThat(chat.awaitAnswers(2)).containsExactly("echo: before", "echo: meanwhile");
            assertThat(RoomKind.ENCRYPTED.openWith(bot).ask("afresh")).isEqualTo("echo: afresh");
            assertThat(daemon.log()).contains("token has expired", "on the same device");
            assertThat(publishedKeys()).isEqualTo(before);
        }
    }

    @Tag("slow") // CI has LoginTest.
    @Test
    void aDeletedKeyStoreGivesANewSignedDeviceAndTheRoomGoesOn() throws IOException {
        try (Daemon daemon = Shared.newDaemon(bot).serve()) {
            Chat chat = RoomKind.ENCRYPTED.openWith(bot);
            chat.ask("before");
            JsonNode before = publishedKeys();

            daemon.terminate();
            Files.delete(daemon.dataDir().resolve("matrix/store.mv.db"));
            daemon.start();

            awaitAnotherSignedDevice(before);
            assertGoesOn(chat);
        }
    }

    @Test
    void withoutAPasswordMatrixStopsLoudlyAndTurtlesGoOn() {
        String token = bot.logIn().accessToken();
        try (Daemon daemon = Shared.newDaemon(bot)
                .unset("MATRIX_PASSWORD")
                .set("MATRIX_ACCESS_TOKEN", token)
                .serve()) {
            Chat chat = RoomKind.PLAIN.openWith(bot);
            chat.ask("before");

            revokeEveryToken();
            // Synapse may leave a waiting sync open until it has something to say.
            chat.user()
                    .send(
                            chat.room(),
                            "m.room.message",
                            Json.object().put("msgtype", "m.notice").put("body", "."));

            assertThat(Wait.until("Matrix to stop", daemon::log, log -> log.contains("Matrix has stopped")))
                    .containsPattern("ERROR.*Matrix has stopped.*MATRIX_PASSWORD.*MATRIX_ACCESS_TOKEN")
                    .doesNotContain(token);
            assertThat(TurtleClient.of(daemon).ask("digging").field("reply")).isEqualTo("echo: digging");
        }
    }

    private void revokeEveryToken() {
        new PlainUser(bot).api().post("/logout/all", Json.object()).ok();
    }

    private JsonNode publishedKeys() {
        ObjectNode query = Json.object();
        query.putObject("device_keys").putArray(bot.id());
        return Shared.plainUser().api().post("/keys/query", query).ok();
    }

    /** Signed by the identity that the bot had before, so that nobody has to verify it again. */
    private void awaitAnotherSignedDevice(JsonNode before) {
        String signingKey = before.at("/self_signing_keys/" + bot.id() + "/keys")
                .fieldNames()
                .next();
        JsonNode known = before.path("device_keys").path(bot.id());
        JsonNode after = Wait.until(
                "a new device that is signed",
                this::publishedKeys,
                keys -> Json.items(keys.path("device_keys").path(bot.id())).stream()
                        .anyMatch(device -> !known.has(device.path("device_id").asText())
                                && device.path("signatures").path(bot.id()).has(signingKey)));
        assertThat(after.at("/master_keys/" + bot.id() + "/keys"))
                .isEqualTo(before.at("/master_keys/" + bot.id() + "/keys"));
    }

    /** The reader shares keys with signed devices only, and reads from no other. */
    private void assertGoesOn(Chat chat) {
        // A client learns of a device by its own sync, which a new room makes it go through.
        assertThat(RoomKind.ENCRYPTED.openWith(bot).ask("afresh")).isEqualTo("echo: afresh");
        chat.ask("@history");
        assertThat(chat.answers()).containsExactly("echo: before", "before");
        assertThat(chat.fromBot()).allMatch(message -> message.isMessage() && message.encrypted());
    }
}
