package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.fault.Fault;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.fault.Injection;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Synapse is made to page past {@code to}, as Conduit and its forks do. CI has SyncTest and RoomHistoryTest. */
@Tag("slow")
class HistoryPagingIT {
    private static final int MORE_THAN_A_SYNC_CARRIES = 25;

    @Test
    void forgottenPromptsDoNotRunAgainAfterAGapOrOnANewDevice() throws IOException, SQLException {
        Account bot = Shared.synapse().register("bot");
        String old = unique("old");
        try (FaultyProxy homeserver = new FaultyProxy(Shared.synapse());
                Daemon daemon = Shared.newDaemon(bot)
                        .set("MATRIX_HOMESERVER_URL", homeserver.url())
                        .serve()) {
            Injection paging =
                    homeserver.inject(request -> request.path().endsWith("/messages"), new Fault.DropParameter("to"));
            Chat chat = RoomKind.PLAIN.openWith(bot);
            chat.ask(old);

            stopAndForgetHandledEvents(daemon);
            chat.say("in the gap");
            for (int n = 0; n < MORE_THAN_A_SYNC_CARRIES; n++) {
                chat.user()
                        .send(
                                chat.room(),
                                "m.room.message",
                                Json.object().put("msgtype", "m.notice").put("body", "."));
            }
            daemon.start();
            assertThat(chat.awaitAnswers(2)).containsExactly("echo: " + old, "echo: in the gap");

            stopAndForgetHandledEvents(daemon);
            Files.delete(daemon.dataDir().resolve("matrix/store.mv.db"));
            chat.say("for the new device");
            daemon.start();
            chat.awaitAnswers(3);

            assertThat(chat.ask("@history")).isEqualTo(old + " | in the gap | for the new device");
            assertThat(MODEL.runsOf(old)).hasSize(1);
            assertThat(paging.hits()).isNotEmpty();
        }
    }

    /** What a week does to the first release's inbox. */
    private static void stopAndForgetHandledEvents(Daemon daemon) throws SQLException {
        daemon.terminate();
        try (Connection database = DriverManager.getConnection(
                        "jdbc:h2:file:" + daemon.dataDir().resolve("ocbridge"), "", "");
                Statement statement = database.createStatement()) {
            assertThat(statement.executeUpdate("DELETE FROM matrix_inbox")).isPositive();
        }
    }
}
