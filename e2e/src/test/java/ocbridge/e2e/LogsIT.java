package ocbridge.e2e;

import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

class LogsIT {
    @Test
    void aRequestIsLoggedWithItsStatusItsLengthsAndTheStartOfItsSession() {
        Http.Response answer = TurtleClient.of(Shared.daemon()).ask("a".repeat(1234));
        String session = answer.field("sessionId");

        assertThat(logLineOf(answer, Shared.daemon()))
                .contains("status=200", "promptChars=1234", "replyChars=1240", session.substring(0, 12))
                .containsPattern("ms=\\d+");
        assertThat(Shared.daemon().log()).doesNotContain(session.substring(0, 13));
    }

    @Test
    void promptsAndRepliesStayOutOfTheLog() {
        String words = unique("confidential");

        RoomKind.PLAIN.open().ask(words);
        RoomKind.ENCRYPTED.open().ask(words);
        logLineOf(TurtleClient.of(Shared.daemon()).ask(words), Shared.daemon());

        assertThat(Shared.daemon().log()).doesNotContain(words);
    }

    @Test
    void theMostTalkativeLogHasBodiesButNoSecret() {
        Account bot = Shared.synapse().register("bot");
        try (Daemon daemon = Shared.newDaemon(bot)
                .set("LOG_LEVEL", "debug")
                .set("LOG_BODIES", true)
                .serve()) {
            String words = unique("visible");
            String mistypedToken = unique("occ_mistyped");
            TurtleClient turtle = TurtleClient.of(daemon);

            RoomKind.ENCRYPTED.openWith(bot).ask("hello");
            turtle.ask(words);
            turtle.ask("@fail 401");
            new TurtleClient(turtle.http().bearer(mistypedToken)).ask("hello");
            new Http(daemon.url()).post("/ask?token=" + Daemon.PROXY_TOKEN, Json.object());
            daemon.terminate();

            assertThat(daemon.log())
                    .contains(words)
                    .doesNotContain(
                            Daemon.PROXY_TOKEN,
                            mistypedToken,
                            OpenCodeServer.PASSWORD,
                            OpenCodeServer.authorization().substring("Basic ".length()),
                            OpenCodeHome.API_KEY,
                            bot.password(),
                            "syt_"); // How Synapse's access tokens begin.
        }
    }

    private static String logLineOf(Http.Response response, Daemon daemon) {
        String id = response.headers().firstValue("x-request-id").orElseThrow();
        return Wait.until(
                        "request " + id + " in the log",
                        () -> daemon.log()
                                .lines()
                                .filter(line -> line.contains(id))
                                .toList(),
                        lines -> !lines.isEmpty())
                .get(0);
    }
}
