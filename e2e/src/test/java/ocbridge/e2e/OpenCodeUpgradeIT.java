package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Child;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

class OpenCodeUpgradeIT {
    private final OpenCodeHome home = OpenCodeHome.create(RIG, OpenCodeRelease.V1, ShellRule.ALLOW, MODEL);
    private final Path workspace = RIG.folder("opencode");
    private final int port = Ports.free();

    @Test
    void aRunningDaemonFollowsOpenCodeFromV1ToV2() throws IOException {
        Account bot = Shared.synapse().register("bot");
        String key = unique("held");
        try (Child v1 = serve("/global/health");
                Daemon daemon = Shared.newDaemon(bot)
                        .set("OPENCODE_BASE_URL", Ports.url(port))
                        .serve()) {
            Chat idle = RoomKind.PLAIN.openWith(bot);
            Chat running = RoomKind.PLAIN.openWith(bot);
            idle.ask("on v1");
            running.say("@hold " + key);
            MODEL.awaitRun(key);

            v1.terminate();
            installV2();
            try (Child v2 = serve("/api/info")) {
                MODEL.release(key);

                Wait.until(
                        "the running turn's end",
                        running::notices,
                        notices -> notices.stream().anyMatch(notice -> notice.matches(".*(cut off|was deleted).*")));
                running.ask("on v2");
                assertThat(running.answers()).containsExactly("echo: on v2");
                assertThat(MODEL.runsOf(key)).hasSize(1);

                // Whether sessions outlive the upgrade is OpenCode's affair, but a loss must be told.
                String history = idle.ask("@history");
                boolean told = idle.notices().stream().anyMatch(notice -> notice.contains("lost this session"));
                assertThat(history).isEqualTo(told ? "(no history)" : "on v1");

                assertThat(TurtleClient.of(daemon).ask("digging").field("reply"))
                        .isEqualTo("echo: digging");
                assertThat(daemon.log())
                        .containsSubsequence(OpenCodeRelease.V1.version(), OpenCodeRelease.V2.version());
                v2.terminate();
            }
        }
    }

    /** The program and its configuration change; the data stays. */
    private void installV2() throws IOException {
        Path source = OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL)
                .folder();
        for (String file : List.of("bin/opencode", ".config/opencode/opencode.json")) {
            Files.move(source.resolve(file), home.folder().resolve(file), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private Child serve(String healthPath) {
        Wait.until("the port to be free", () -> Ports.isFree(port));
        Map<String, String> environment = new HashMap<>(home.environment());
        environment.put("OPENCODE_SERVER_PASSWORD", OpenCodeServer.PASSWORD);
        String program = home.folder().resolve("bin/opencode").toString();
        Child server = RIG.start(RIG.command(
                workspace,
                environment,
                List.of(program, "serve", "--hostname", "127.0.0.1", "--port", String.valueOf(port), "--print-logs")));
        Http api = new Http(Ports.url(port)).with("Authorization", OpenCodeServer.authorization());
        server.awaitReady(() -> api.answers(healthPath));
        return server;
    }
}
