package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RestartIT {
    private static Account bot;
    private static Daemon daemon;

    @BeforeAll
    static void startDaemon() {
        bot = Shared.synapse().register("bot");
        daemon = Shared.newDaemon(bot).serve();
    }

    @AfterAll
    static void stopDaemon() {
        daemon.close();
    }

    @Test
    void roomsAndTurtlesKeepTheirSessionsAndTheBotItsDevice() {
        Chat plain = RoomKind.PLAIN.openWith(bot);
        Chat encrypted = RoomKind.ENCRYPTED.openWith(bot);
        TurtleClient turtle = TurtleClient.of(daemon);
        plain.ask("in clear");
        encrypted.ask("in cipher");
        String session = turtle.ask("underground").field("sessionId");

        daemon.restart();

        assertThat(plain.ask("@history")).isEqualTo("in clear");
        assertThat(encrypted.ask("@history")).isEqualTo("in cipher");
        assertThat(turtle.ask(session, "@history").field("reply")).isEqualTo("underground");
        assertThat(plain.answers()).hasSize(2);
        assertThat(encrypted.answers()).hasSize(2);
        assertThat(new PlainUser(bot).api().get("/devices").ok().path("devices"))
                .as("the bot's device, and the one that asks")
                .hasSize(2);
    }

    @Test
    void aKillLosesNeitherARunningTurnNorAPromptSentMeanwhile() {
        Chat running = RoomKind.ENCRYPTED.openWith(bot);
        Chat waiting = RoomKind.ENCRYPTED.openWith(bot);
        String key = unique("held");
        running.say("@hold " + key);
        MODEL.awaitRun(key);

        daemon.kill();
        MODEL.release(key);
        waiting.say("meanwhile");
        daemon.start();

        assertThat(running.awaitAnswers(1)).containsExactly("echo: @hold " + key);
        assertThat(waiting.awaitAnswers(1)).containsExactly("echo: meanwhile");
        assertThat(running.ask("@history")).isEqualTo("@hold " + key);
        assertThat(running.answers()).hasSize(2);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }
}
