package ocbridge.matrix.trixnity;

import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.jsonResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathMatching;
import static ocbridge.matrix.trixnity.StubHomeserver.ALICE;
import static ocbridge.matrix.trixnity.StubHomeserver.BOT;
import static ocbridge.matrix.trixnity.StubHomeserver.json;
import static ocbridge.matrix.trixnity.StubHomeserver.to;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import ocbridge.matrix.client.MatrixAccount;
import ocbridge.matrix.client.MatrixStatus.State;
import ocbridge.matrix.client.TransactionId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.Test;

class LoginTest extends ClientFixture {
    @Test
    void logsInOnceAndKeepsItsDeviceInPrivateFiles() throws IOException {
        connect();
        connect();

        assertThat(server.received("login")).hasSize(1);
        assertKeysWereMadeOnce();
        assertThat(permissions(folder)).isEqualTo("rwx------");
        assertThat(permissions(folder.resolve("login.json"))).isEqualTo("rw-------");
        assertThat(permissions(folder.resolve("store.mv.db"))).isEqualTo("rw-------");
    }

    @Test
    void waitsForAHomeserverThatIsDownAtStart() {
        server.answer("login", 502, "<html>Bad Gateway</html>");
        start(account("right", null));
        assertThat(awaitState(State.RETRYING)).contains("502");

        server.logsInAs("ONE");

        assertThat(awaitState(State.SYNCING)).isEmpty();
    }

    @Test
    void aWrongPasswordStopsAndNamesTheSetting() {
        server.answer("login", 403, "{'errcode':'M_FORBIDDEN','error':'Invalid username or password'}");

        start(account("hunter2", null));

        assertThat(awaitState(State.STOPPED)).contains("MATRIX_PASSWORD").doesNotContain("hunter2");
    }

    @Test
    void anotherUsersTokenStops() {
        server.answer("account/whoami", 200, "{'user_id':'@alice:hs','device_id':'PHONE'}");

        start(account("right", "alices"));

        assertThat(awaitState(State.STOPPED)).contains("MATRIX_ACCESS_TOKEN", "BOT_MXID", "@alice:hs");
    }

    @Test
    void aTokenWhoseDeviceHasKeysElsewhereStops() {
        server.answer("keys/query", 200, "{'device_keys':{'@bot:hs':{'ONE':{'keys':{'ed25519:ONE':'theirs'}}}}}");

        start(account(null, "copied"));

        assertThat(awaitState(State.STOPPED)).contains("MATRIX_ACCESS_TOKEN", "kept elsewhere");
        assertThat(server.received("keys/upload")).isEmpty();
    }

    @Test
    void aFolderOfAnotherAccountOrHomeserverStops() {
        connect();
        MatrixAccount same = account("right", null);

        start(new MatrixAccount(same.homeserver(), new UserId("@other:hs"), same.password(), null, folder));
        assertThat(awaitState(State.STOPPED)).contains("BOT_MXID", "@bot:hs");

        start(new MatrixAccount(same.homeserver().resolve("/other"), same.user(), same.password(), null, folder));
        assertThat(awaitState(State.STOPPED)).contains("MATRIX_HOMESERVER_URL", "/matrix");
    }

    @Test
    void aRevokedTokenIsReplacedByPasswordAndMissedMessagesAreRead() {
        connect();
        server.logsInAs("TWO");
        server.nextSync("");
        eventually(() -> position().orElseThrow().equals("s1"));
        server.http.stubFor(to("sync")
                .withHeader("Authorization", equalTo("Bearer for-TWO"))
                .willReturn(jsonResponse(json("{'next_batch':'now','rooms':{%s}}".formatted(timeline())), 200)
                        .withFixedDelay(50)));
        server.historyAt("s1", message("$seen"));
        server.page(null, "s1", "{'chunk':[%s,%s]}".formatted(message("$missed"), message("$seen")));

        server.reject("for-ONE", false);

        eventually(() -> position().orElseThrow().equals("now"));
        assertThat(stored).flatMap(ClientFixture::ids).containsExactly("$missed");
        assertThat(server.received("login")).hasSize(2).noneMatch(login -> login.has("device_id"));
    }

    @Test
    void aTransactionThatOutlivesTheOldDeviceDoesNotKeepItsStoreForTheNewOne() throws SQLException {
        connect();
        server.logsInAs("TWO");
        server.answer("account/whoami", 200, "{'user_id':'@bot:hs','device_id':'TWO'}");
        try (Connection leftOpen = DriverManager.getConnection("jdbc:h2:file:" + folder.resolve("store"), "", "")) {
            leftOpen.setAutoCommit(false);
            leftOpen.createStatement().execute("UPDATE account SET id = id");

            server.reject("for-ONE", false);

            eventually(() -> server.received("keys/upload").stream()
                    .anyMatch(upload ->
                            upload.at("/device_keys/device_id").asText().equals("TWO")));
            awaitState(State.SYNCING);
        }
    }

    @Test
    void anExpiredTokenIsRenewedOnTheSameDeviceWithItsKeys() {
        connect();
        sync(timeline(joins(BOT, "invite"), state("m.room.encryption", "{'algorithm':'m.megolm.v1.aes-sha2'}")));
        client.send(ROOM, "{}", new TransactionId("before"));
        server.answer("login", 200, "{'user_id':'@bot:hs','device_id':'ONE','access_token':'renewed'}");

        server.reject("for-ONE", true);

        // A newcomer makes Trixnity itself call the homeserver, with the token that it must now use.
        eventually(() -> server.received("login").size() == 2);
        sync(timeline(joins(ALICE, "invite")));
        client.send(ROOM, "{}", new TransactionId("after"));
        server.http.verify(postRequestedFor(urlPathMatching(".*/keys/claim"))
                .withHeader("Authorization", equalTo("Bearer renewed")));
        assertThat(server.received("login"))
                .extracting(login -> login.path("device_id").asText())
                .containsExactly("", "ONE");
        assertKeysWereMadeOnce();
    }

    @Test
    void withoutAPasswordAnExpiredTokenStopsUntilTheDeviceIsGivenAnother() {
        start(account(null, "first"));
        awaitState(State.SYNCING);
        server.reject("first", true);
        assertThat(awaitState(State.STOPPED)).contains("expired", "MATRIX_PASSWORD", "MATRIX_ACCESS_TOKEN");

        start(account(null, "second"));

        awaitState(State.SYNCING);
        assertKeysWereMadeOnce();
    }

    @Test
    void aRevokedTokenWithoutAPasswordStops() {
        start(account(null, "only"));
        awaitState(State.SYNCING);

        server.reject("only", false);

        assertThat(awaitState(State.STOPPED)).contains("logged", "MATRIX_PASSWORD", "MATRIX_ACCESS_TOKEN");
    }

    @Test
    void aDeletedStoreMeansANewDevice() throws IOException {
        connect();
        client.close();
        Files.delete(folder.resolve("store.mv.db"));
        server.logsInAs("TWO");

        connect();

        assertThat(folder.resolve("login.json")).content().contains("TWO");
    }

    @Test
    void theRecoveryKeyIsSavedBeforeTheHomeserverHearsOfIt() {
        server.answer("keys/query", 200, "{'device_keys':{}}");
        server.answer("user/.*/account_data/.*", 502, "");

        start(account("right", null));

        eventually(() -> !server.received("user/.*/account_data/.*").isEmpty());
        assertThat(folder.resolve("recovery-key")).content().startsWith("Es");
    }

    private void assertKeysWereMadeOnce() {
        assertThat(server.received("keys/upload"))
                .filteredOn(upload -> upload.has("device_keys"))
                .hasSize(1);
    }

    private static String permissions(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
