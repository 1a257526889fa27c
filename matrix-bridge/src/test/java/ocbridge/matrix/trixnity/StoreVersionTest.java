package ocbridge.matrix.trixnity;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import ocbridge.matrix.client.TransactionId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A key store that has gone back in time. A copy of the open file stands for a kill. */
class StoreVersionTest extends ClientFixture {
    private static final String ROOM_STATE =
            timeline(joins(StubHomeserver.BOT, "invite"), state("m.room.encryption", "{}"));

    private Path store;

    @BeforeEach
    void enterAnEncryptedRoom() {
        store = folder.resolve("store.mv.db");
        connect();
        sync(ROOM_STATE);
        send();
        sync(timeline());
    }

    @Test
    void anOlderStoreReadsNothingAgainAndReusesNoKey() throws IOException {
        byte[] older = Files.readAllBytes(store);
        send();
        sync(timeline(message("$prompt")));
        sync(timeline());
        client.close();
        Files.write(store, older);
        server.firstSync("");

        connect();
        sync(timeline());
        send();

        assertThat(stored.stream().flatMap(batch -> ids(batch).stream())).containsOnlyOnce("$prompt");
        assertThat(roomKeys()).hasSize(2);
        assertThat(server.received("login")).hasSize(1);

        connect();
        send();
        assertThat(roomKeys()).as("after the next start").hasSize(2);
    }

    @Test
    void aKillIsNotTakenForIt() throws IOException {
        sync(timeline());
        byte[] version = Files.readAllBytes(folder.resolve("store.version"));
        byte[] left = Files.readAllBytes(store);
        client.close();
        Files.write(store, left);
        Files.write(folder.resolve("store.version"), version);

        connect();
        send();

        assertThat(roomKeys()).hasSize(1);
    }

    private void send() {
        client.send(
                ROOM, "{\"body\":\"hi\"}", new TransactionId(UUID.randomUUID().toString()));
    }

    private List<String> roomKeys() {
        return server.received("rooms/.*/send/m.room.encrypted/.*").stream()
                .map(event -> event.path("session_id").asText())
                .distinct()
                .toList();
    }
}
