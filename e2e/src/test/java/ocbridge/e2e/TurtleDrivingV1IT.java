package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TurtleDrivingV1IT extends TurtleDriving {
    private final OpenCodeServer openCode = OpenCodeServer.start(RIG, OpenCodeRelease.V1, ShellRule.ALLOW, MODEL);

    @Override
    Daemon newDaemon() {
        return Daemon.using(RIG, openCode);
    }

    @AfterAll
    void stopOpenCode() {
        openCode.close();
    }

    @Tag("slow")
    @Test
    void anOrderOutlivesTheLimitOnACall() {
        turtle.withTick(Duration.ofMillis(10));
        Chat chat = drive(RoomKind.PLAIN);
        chat.say("@steps " + SPIN + " @then @tool turtle_state @then @tool turtle_state");
        IntStream.rangeClosed(1, 9).forEach(hundreds -> awaitActions(hundreds * 100));

        assertThat(chat.awaitAnswers(1)).containsExactly("all steps taken");
        assertThat(turtle.world().path("log")).hasSize(900);
    }
}
