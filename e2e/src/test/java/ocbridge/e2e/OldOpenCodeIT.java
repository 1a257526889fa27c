package ocbridge.e2e;

import static ocbridge.e2e.ProxyErrors.assertError;
import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.fault.Fault;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

class OldOpenCodeIT {
    @Test
    void theOldestReleaseAnswersAndAsksWhileAnOlderOneIsRefusedByName() {
        Account bot = Shared.synapse().register("bot");
        try (OpenCodeServer openCode = OpenCodeServer.start(RIG, OpenCodeRelease.V1_OLDEST, ShellRule.ALLOW, MODEL);
                FaultyProxy network = new FaultyProxy(openCode);
                Daemon daemon = Shared.withMatrix(Daemon.using(RIG, network.url()), bot)
                        .set("POLL_MS", 500)
                        .serve()) {
            Chat chat = Shared.RoomKind.PLAIN.openWith(bot);
            String prompt = unique("once");
            assertThat(chat.ask(prompt)).isEqualTo("echo: " + prompt);
            assertThat(chat.ask("@bash echo $((6 * 7))")).contains("!allow");
            assertThat(chat.ask("!allow")).contains("tool said: 42");
            assertThat(TurtleClient.of(daemon).ask("hello").field("reply")).isEqualTo("echo: hello");
            assertThat(MODEL.runsOf(prompt)).hasSize(1);

            network.inject(
                    request -> request.path().equals("/global/health"),
                    new Fault.Rewrite(line -> line.replace("1.15.13", "1.15.4")));
            network.cutConnections();
            Wait.until("the daemon to notice", () -> daemon.log().contains("event stream ended"));
            assertThat(chat.provokeNotice("refused")).contains("too old", "1.15.4", "1.15.13");
            assertError(TurtleClient.of(daemon).ask("refused"), 502, "upstream_down");
            daemon.terminate();

            assertThat(daemon.run("doctor").output()).containsPattern("FAIL.*too old.*1.15.4.*1.15.13");
            Rig.Finished refused = daemon.run("serve");
            assertThat(refused.status()).isNotZero();
            assertThat(refused.errors()).contains("too old", "1.15.4", "opencode upgrade");
        }
    }
}
