package ocbridge.e2e;

import static ocbridge.e2e.ProxyErrors.assertError;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.Turtle;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

class OpenCodeDownIT {
    @Test
    void theDaemonStartsWithoutOpenCodeTellsEveryoneAndRetriesNothingOnItsReturn() {
        Account bot = Shared.synapse().register("bot");
        String lost = unique("lost");
        try (OpenCodeServer openCode = OpenCodeServer.start(RIG, OpenCodeRelease.V2, ShellRule.ASK, MODEL);
                Daemon daemon = Shared.withMatrix(Daemon.using(RIG, openCode), bot)) {
            openCode.kill();
            daemon.set("POLL_MS", 500).serve();
            TurtleClient turtle = TurtleClient.of(daemon);
            Chat chat = RoomKind.PLAIN.openWith(bot);

            assertThat(turtle.health().field("opencode")).isEqualTo("down");
            assertError(turtle.ask(lost), 502, "upstream_down");
            assertThat(Turtle.connectedTo(RIG, daemon).type("opencc " + lost).unwrapped())
                    .contains("agent is down");
            assertThat(chat.provokeNotice(lost)).contains("The agent is not reachable");
            Wait.until("typing to end", () -> !chat.botIsTyping());

            openCode.start();

            Wait.until("health to show it", () -> turtle.health().field("opencode"), "up"::equals);
            assertThat(chat.ask("@history")).isEqualTo("(no history)");
            String session = turtle.ask("hello").field("sessionId");

            openCode.kill();
            assertError(turtle.ask(session, lost), 502, "upstream_down");
            openCode.start();

            assertThat(turtle.ask(session, "@history").field("reply")).isEqualTo("hello");
            assertThat(MODEL.runsOf(lost)).isEmpty();
        }
    }
}
