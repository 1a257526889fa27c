package ocbridge.daemon.upgrade;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.daemon.Daemon;
import ocbridge.daemon.Settings;
import ocbridge.daemon.away.PolicyFile;
import ocbridge.daemon.backup.BackupFile;
import ocbridge.daemon.data.DataFolder;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens what the first release stored; {@code release-6119cbc/README.md} lists it. Rows are read before the daemon
 * starts, since it prunes them by age. It is then asked only for what never expires.
 */
class FirstReleaseTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final OkHttpClient HTTP = new OkHttpClient();
    private static final Duration TIMEOUT = Duration.ofSeconds(90);
    private static final String DEVICE = "JLPFSTYICQ";

    @TempDir
    Path folder;

    private Path data;
    private JsonNode outside;
    private RecordedHomeserver homeserver;
    private final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void unpack() throws IOException {
        try (ZipInputStream zip = new ZipInputStream(fixture("installation.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
            }
        }
        outside = JSON.readTree(fixture("outside.json"));
        homeserver = new RecordedHomeserver(outside.get("keys"));
    }

    @AfterEach
    void stop() {
        homeserver.close();
    }

    @Test
    void itsDataFolderOpensWithAllThatItHeld() throws IOException {
        data = folder.resolve("data");

        try (Handle database = migrate()) {
            assertLastingRows(database);
            assertThat(rows(database, "id, state, prompt FROM turn WHERE ended_at IS NULL"))
                    .containsExactly(
                            "6 SUBMITTED", "10 SUBMITTED", "11 SUBMITTED", "12 SUBMITTED", "13 QUEUED read this");
            assertThat(rows(database, "turn_id, name, UTF8TOSTRING(data) FROM turn_attachment"))
                    .singleElement()
                    .asString()
                    .startsWith("13 notes.txt notes in a file");
            assertThat(rows(database, "number, ask FROM request WHERE closed_at IS NULL"))
                    .singleElement()
                    .asString()
                    .startsWith("2 ")
                    .contains("touch asked.txt");
            assertThat(rows(database, "run_id, subject FROM away_refusal")).containsExactly("7 uname");
            assertThat(rows(database, "id FROM away_run WHERE ended_at IS NULL"))
                    .containsExactly("7");
            assertThat(rows(database, "room_id FROM matrix_invite")).containsExactly("!qutaOWGEkPSFSefYgd:localhost");
            assertThat(rows(database, "next_batch FROM matrix_sync"))
                    .containsExactly("s74_1_16_1_7_1_3_14_0_1_1_1_1_1");
            assertThat(rows(database, "LEFT(hash, 12) FROM console_login")).containsExactly("1e4371d36e07");
            // The run is long overdue, and writes its handoff as it ends.
            database.execute("UPDATE away_run SET folder = ?", workspace().toString());
        }

        try (Daemon daemon = daemon()) {
            daemon.start();
            assertServesWhatWasStored();
            await().atMost(TIMEOUT)
                    .untilAsserted(() -> assertThat(homeserver.bodiesSentTo(
                                    "rooms/.*/send/m.room.message/f202c246-96ba-4bfd-89ac-8a9cfe6145f3"))
                            .singleElement()
                            .asString()
                            .contains("echo: never sent"));
        }
    }

    @Test
    void itsBackupIsRestoredWithAllThatItHeldAndNothingToRun() throws IOException {
        data = folder.resolve("restored");
        Path zip = folder.resolve("backup.zip");
        Files.copy(fixture("backup.zip"), zip);

        new BackupFile(zip).restoreInto(new DataFolder(data), null);

        assertThat(data.resolve("matrix/recovery-key"))
                .hasSameBinaryContentAs(folder.resolve("data/matrix/recovery-key"));
        try (Handle database = migrate()) {
            assertLastingRows(database);
            assertThat(rows(database, "id FROM turn WHERE failure = 'CUT_OFF'"))
                    .containsExactly("6", "10", "11", "12", "13");
            assertThat(rows(database, "id FROM matrix_outbox WHERE settled_at IS NULL"))
                    .isEmpty();
        }
        // With a password, a restored bot would change to a new device.
        environment.put("MATRIX_PASSWORD", "");
        environment.put("MATRIX_ACCESS_TOKEN", login().get("token").asText());
        try (Daemon daemon = daemon()) {
            daemon.start();
            assertServesWhatWasStored();
        }
    }

    private static void assertLastingRows(Handle database) {
        assertThat(rows(database, "kind, label, model FROM conversation WHERE session_id IS NOT NULL"))
                .containsExactlyInAnyOrder(
                        "ROOM Salle chiffrée scripted/other",
                        "ROOM Workshop",
                        "ROOM Workshop › in the thread",
                        "ROOM Busy",
                        "ROOM Unsent",
                        "TURTLE Turtle",
                        "TURTLE Turtle",
                        "CONSOLE from the console",
                        "AWAY @steps @bash git push @then @bash git status",
                        "AWAY @steps @bash uname @then @bash sh wait.sh");
        assertThat(rows(database, "id FROM turn WHERE state = 'DONE'")).hasSize(10);
        assertThat(rows(database, "id FROM request")).hasSize(6);
        assertThat(rows(database, "conversation_id, action, pattern FROM request_grant"))
                .containsExactly("2 shell git status *");
        assertThat(rows(database, "last_number FROM request_counter")).containsExactly("2");
        assertThat(rows(database, "name, per_minute FROM turtle_token")).containsExactly("miner 30");
        assertThat(rows(database, "request_key, reply FROM turtle_job"))
                .containsExactly("key-done echo: dig down", "key-running");
        assertThat(rows(database, "event_id FROM matrix_inbox WHERE handled_at IS NOT NULL"))
                .hasSize(13);
        assertThat(rows(database, "room_id FROM matrix_room WHERE listens_to_all"))
                .containsExactly("!RIapxkkJJjDkKrAsgi:localhost");
        assertThat(rows(database, "id, ending FROM away_run WHERE report IS NOT NULL"))
                .containsExactly("6 DONE");
        assertThat(rows(database, "local_day, turns FROM daily_usage")).containsExactly("2026-12-26 10");
    }

    private void assertServesWhatWasStored() throws IOException {
        assertThat(PolicyFile.of(null, new DataFolder(data))
                        .loadFor(workspace())
                        .commands())
                .contains("sh wait.sh", "git status *");
        assertThat(askAdmin("away/6").path("report").asText()).contains("git push", "all steps taken");
        assertThat(turtleStatus("revokedToken")).isEqualTo(401);
        assertThat(turtleStatus("token")).isEqualTo(404);
        assertThat(sessionOfEncryptedRoom()).isEqualTo("ses_d4e6f3d6bffeKPBoJ29q6ocdPI");

        // Only the stored room key can read this `!new`.
        homeserver.deliver(outside.get("event"));

        await().atMost(TIMEOUT).until(() -> sessionOfEncryptedRoom().isEmpty());
        await().atMost(TIMEOUT)
                .untilAsserted(() -> assertThat(homeserver.bodiesSentTo("rooms/.*/send/m.room.encrypted/.*"))
                        .isNotEmpty()
                        .allMatch(event -> event.contains(DEVICE)));
        assertThat(homeserver.bodiesSentTo("login")).isEmpty();
    }

    private Handle migrate() {
        DatabaseFile.open(data).close();
        return Jdbi.open("jdbc:h2:file:" + data.resolve("ocbridge"), "", "");
    }

    /** Each row's values that are not null, with spaces between. */
    private static List<String> rows(Handle database, String query) {
        String[] parts = query.split(" FROM ", 2);
        return database.select("SELECT CONCAT_WS(' ', %s, NULL) FROM %s ORDER BY _ROWID_".formatted(parts[0], parts[1]))
                .mapTo(String.class)
                .list();
    }

    /** The release's {@code .env}, but for the addresses and folders. */
    private Daemon daemon() throws IOException {
        ObjectNode moved = login().put("homeserver", homeserver.url());
        Files.writeString(data.resolve("matrix/login.json"), moved.toString());
        environment.putAll(Map.of(
                "ENV_FILE", folder.resolve(".env").toString(),
                "DATA_DIR", data.toString(),
                "OPENCODE_WORKSPACE", workspace().toString(),
                "OPENCODE_BASE_URL", homeserver.url(),
                "MATRIX_HOMESERVER_URL", homeserver.url()));
        try (ServerSocket admin = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            environment.put("ADMIN_PORT", String.valueOf(admin.getLocalPort()));
            environment.put("PROXY_PORT", String.valueOf(proxy.getLocalPort()));
        }
        return new Daemon(Settings.load(environment));
    }

    private Path workspace() throws IOException {
        return Files.createDirectories(folder.resolve("workspace"));
    }

    private ObjectNode login() throws IOException {
        return (ObjectNode) JSON.readTree(data.resolve("matrix/login.json").toFile());
    }

    private String sessionOfEncryptedRoom() throws IOException {
        return askAdmin("sessions/1").get("conversation").path("sessionId").asText("");
    }

    private JsonNode askAdmin(String path) throws IOException {
        String token = Files.readString(folder.resolve("data/admin-token")).strip();
        try (Response response = get("ADMIN_PORT", "api/" + path, token)) {
            assertThat(response.code()).as(path).isEqualTo(200);
            return JSON.readTree(response.body().string());
        }
    }

    /** A token that is let in gets a 404 for a job that does not exist. */
    private int turtleStatus(String token) throws IOException {
        try (Response response =
                get("PROXY_PORT", "ask/job_none/status", outside.get(token).asText())) {
            return response.code();
        }
    }

    private Response get(String port, String path, String token) throws IOException {
        return HTTP.newCall(new Request.Builder()
                        .url("http://127.0.0.1:%s/%s".formatted(environment.get(port), path))
                        .header("Authorization", "Bearer " + token)
                        .build())
                .execute();
    }

    private static InputStream fixture(String name) {
        return requireNonNull(FirstReleaseTest.class.getResourceAsStream("/release-6119cbc/" + name));
    }
}
