package ocbridge.e2e;

import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

/** What stops the daemon from starting, and what it says then. */
class StartUpIT {
    @Test
    void aWrongOpenCodePasswordIsNamedAndNotShown() {
        String password = unique("wrong");

        assertThat(refusal(Shared.newDaemon().set("OPENCODE_SERVER_PASSWORD", password)))
                .contains("OPENCODE_SERVER_PASSWORD")
                .doesNotContain(password);
    }

    @Test
    void aWrongMatrixPasswordIsNamedAndNotShownWhileTurtlesGoOn() {
        Account bot = Shared.synapse().register("bot");
        String password = unique("wrong");
        try (Daemon daemon =
                Shared.newDaemon(bot).set("MATRIX_PASSWORD", password).serve()) {
            Wait.until("the setting to be named", daemon::log, log -> log.contains("MATRIX_PASSWORD"));

            assertThat(TurtleClient.of(daemon).ask("hello").field("reply")).isEqualTo("echo: hello");
            assertThat(daemon.log()).containsPattern("ERROR.*MATRIX_PASSWORD").doesNotContain(password);
        }
    }

    @Test
    void serveNeedsAProxyTokenAndInventsNone() {
        Daemon daemon = Shared.newDaemon().unset("PROXY_TOKEN");

        assertThat(refusal(daemon)).contains("PROXY_TOKEN");
        assertThat(daemon.envFile()).isEmptyFile();
    }

    @Test
    void matrixNeedsSomeoneToBeAllowed() {
        Account bot = Shared.synapse().register("bot");

        assertThat(refusal(Shared.newDaemon(bot).set("ALLOWED_MXID", ""))).contains("ALLOWED_MXID");
    }

    @Test
    void allBadValuesAreNamedAtOnceAndTheEnvironmentWinsOverTheFile() throws IOException {
        Daemon daemon = Shared.newDaemon().set("MAX_REPLY_CHARS", -1);
        Files.writeString(daemon.envFile(), "MAX_ATTEMPTS=many\nPOLL_MS=overridden\n");

        assertThat(refusal(daemon)).contains("MAX_REPLY_CHARS", "MAX_ATTEMPTS").doesNotContain("POLL_MS");
    }

    private static String refusal(Daemon daemon) {
        Rig.Finished serve = daemon.run("serve");
        String said = serve.output() + serve.errors();
        assertThat(serve.status()).as(said).isNotZero();
        assertThat(said).as("no stack trace").doesNotContain("\tat ");
        return said;
    }
}
