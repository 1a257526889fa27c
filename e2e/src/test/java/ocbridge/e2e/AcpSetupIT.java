package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.AcpHome;
import ocbridge.e2e.server.AcpProgram;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.Test;

/** What {@code up}, {@code doctor} and {@code !backend} make of ACP backends. */
class AcpSetupIT {
    /** An unknown agent. It notes its environment, and gives its argument as its answer to {@code session/new}. */
    private static final String AGENT = """
            env > "$0.env"
            while read -r line; do
              id=$(printf %s "$line" | grep -o '"id":[0-9]*' | head -n 1)
              case $line in
                *'"initialize"'*) answer='"result":{"protocolVersion":1,"agentInfo":{"name":"tiny","version":"1"}}' ;;
                *'"session/new"'*) answer=$1 ;;
                *) answer='"result":{}' ;;
              esac
              [ -z "$id" ] || printf '{"jsonrpc":"2.0",%s,%s}\\n' "$id" "$answer"
            done
            """;

    private static final String OPENS = "'\"result\":{\"sessionId\":\"s\"}'";
    private static final String WANTS_LOGIN = "'\"error\":{\"code\":-32000,\"message\":\"Authentication required\"}'";

    @Test
    void doctorNeedsNoOpenCodeAndSaysWhatEachAgentLacks() throws IOException {
        Path script = script();
        Daemon daemon = Daemon.driving(RIG, AcpHome.create(RIG, AcpProgram.CLAUDE, MODEL), RIG.folder("workspace"))
                .set("BACKENDS", "claude,tiny,absent")
                .set("BACKEND_TINY_COMMAND", "sh " + script + " " + OPENS)
                .set("BACKEND_TINY_ENV", "TINY_KEY")
                .set("TINY_KEY", "for-tiny")
                .set("BACKEND_ABSENT_COMMAND", "no-such-agent");

        Rig.Finished doctor = daemon.run("doctor");

        assertThat(doctor.status()).isEqualTo(1);
        assertThat(doctor.output())
                .containsPattern("skip +OpenCode .*first use")
                .containsPattern("ok +backend claude .*can be made to ask")
                .containsPattern("FAIL +backend tiny .*cannot be made to ask.*APPROVALS=opencode")
                .containsPattern("FAIL +backend absent .*not on PATH.*BACKEND_ABSENT_COMMAND");
        assertThat(Path.of(script + ".env"))
                .content()
                .contains("TINY_KEY=for-tiny")
                .doesNotContain(Daemon.PROXY_TOKEN, "ANTHROPIC_API_KEY");

        daemon.set("APPROVALS", "opencode")
                .set("BACKENDS", "tiny,absent")
                .set("DEFAULT_BACKEND", "tiny")
                .unset("BACKEND_CLAUDE_COMMAND")
                .set("BACKEND_ABSENT_COMMAND", "sh " + script + " " + WANTS_LOGIN);
        assertThat(daemon.run("doctor").output())
                .containsPattern("warn +backend tiny .*may act unasked")
                .containsPattern("FAIL +backend absent .*not logged in");
    }

    @Test
    void anOpenCodeThatIsNoDefaultStartsOnlyWhenARoomUsesIt() throws IOException {
        Account bot = Shared.synapse().register("bot");
        Path script = script();
        OpenCodeHome home = OpenCodeHome.create(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL);
        try (Daemon daemon = Shared.withMatrix(Daemon.managing(RIG, home), bot)) {
            daemon.set("BACKENDS", "tiny")
                    .set("BACKEND_TINY_COMMAND", "sh " + script + " " + OPENS)
                    .set("DEFAULT_BACKEND", "tiny")
                    .up();
            Chat chat = RoomKind.PLAIN.openWith(bot);

            assertThat(Wait.until("the welcome", daemon::log, log -> log.contains("Console ")))
                    .containsPattern("Backend +opencode · starts on first use\n")
                    .containsPattern("Backend +tiny · .*\\(default\\)");
            assertThat(chat.provokeNotice("!backend"))
                    .contains("2. tiny · starts on first use · cannot be made to ask · needs APPROVALS=opencode");
            assertThat(chat.provokeNotice("hello")).contains("APPROVALS=opencode");
            assertThat(daemon.admin().get("/ready").ok().path("backends").findValuesAsText("state"))
                    .containsExactly("off", "off");
            assertThat(daemon.dataDir().resolve("opencode")).doesNotExist();

            assertThat(chat.provokeNotice("!backend opencode")).contains("new session on opencode");
            assertThat(chat.ask("hello")).isEqualTo("echo: hello");
            assertThat(daemon.startedOpenCodes()).hasSize(1);
            assertThat(daemon.admin().get("/metrics").body())
                    .contains("ocbridge_backend_up{backend=\"opencode\"} 1")
                    .doesNotContain("backend=\"tiny\"");
            daemon.terminate();
            assertThat(daemon.log()).contains("Stopping OpenCode");
        }
    }

    private static Path script() throws IOException {
        return Files.writeString(RIG.folder("agent").resolve("agent.sh"), AGENT);
    }
}
