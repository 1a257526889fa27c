package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Properties;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OwnOpenCode;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code ocbridge up} with no OpenCode to connect to. */
class ManagedOpenCodeIT {
    private final Daemon daemon =
            Daemon.managing(RIG, OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL));

    @AfterEach
    void stopDaemon() {
        daemon.close();
    }

    @Test
    void aFirstUpWritesItsSettingsServesWithTheUsersModelAndRevivesOpenCode() throws IOException {
        daemon.unset("PROXY_TOKEN").unset("PROXY_HOST").up();
        Properties written = new Properties();
        try (Reader envFile = Files.newBufferedReader(daemon.envFile())) {
            written.load(envFile);
        }
        TurtleClient turtle = new TurtleClient(new Http(daemon.url()).bearer(written.getProperty("PROXY_TOKEN")));

        assertThat(written).containsEntry("PROXY_HOST", "127.0.0.1");
        assertThat(written.getProperty("PROXY_TOKEN")).matches("[A-Za-z].{20,}");
        assertThat(Files.getPosixFilePermissions(daemon.envFile()))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Files.getPosixFilePermissions(daemon.dataDir()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        Wait.until("how to connect", daemon::log, log -> log.contains(daemon.url()));
        String session = turtle.ask("hello").ok().path("sessionId").asText();

        OwnOpenCode first = daemon.startedOpenCode();
        first.server().destroyForcibly();
        Wait.until("another OpenCode", daemon::startedOpenCodes, all -> !all.isEmpty() && !all.contains(first));
        Wait.until("it to answer", () -> turtle.health().field("opencode"), "up"::equals);

        assertThat(turtle.ask(session, "@history").field("reply")).isEqualTo("hello");
    }

    @Test
    void aRestartInMidTurnAdoptsOpenCodeAndAnIdleExitStopsIt() {
        Account bot = Shared.synapse().register("bot");
        Shared.withMatrix(daemon, bot).up();
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String key = unique("held");
        chat.say("@hold " + key);
        MODEL.awaitRun(key);
        OwnOpenCode openCode = daemon.startedOpenCode();

        daemon.restart();

        assertThat(openCode.isRunning())
                .as("the first OpenCode is left running")
                .isTrue();
        assertThat(daemon.startedOpenCodes()).as("no other is started").isEmpty();
        MODEL.release(key);
        assertThat(chat.awaitAnswers(1)).containsExactly("echo: @hold " + key);
        assertThat(MODEL.runsOf(key)).hasSize(1);

        daemon.terminate();

        Wait.until("OpenCode to end", openCode::hasEnded);
    }

    @Test
    void theAgentSeesNeitherTheDaemonsSecretsNorItsFiles() {
        Account bot = Shared.synapse().register("bot");
        Shared.withMatrix(daemon, bot).set("APPROVALS", "opencode").up();
        Chat chat = RoomKind.PLAIN.openWith(bot);

        assertThat(chat.ask("@bash env"))
                .contains("PATH=")
                .doesNotContain(Daemon.PROXY_TOKEN, bot.password(), "OPENCODE_SERVER_PASSWORD");
        String workspace = chat.ask("@bash pwd").replaceFirst("(?s).*tool said: ", "");
        assertThat(workspace).startsWith("/");
        assertThat(daemon.envFile().startsWith(workspace)).as(workspace).isFalse();
        assertThat(daemon.dataDir().startsWith(workspace)).as(workspace).isFalse();
    }
}
