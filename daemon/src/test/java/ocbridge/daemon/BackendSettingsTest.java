package ocbridge.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ocbridge.common.agent.BackendName;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.backend.BackendDefinition;
import ocbridge.daemon.backend.BackendSettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BackendSettingsTest {
    private static final String AGENT = "BACKENDS=a\nBACKEND_A_COMMAND=agent\n";
    private static final String SERVER = "BACKENDS=lab\nBACKEND_LAB_URL=http://127.0.0.1:4096\n";

    @TempDir
    Path folder;

    @Test
    void withoutThemThereIsOnlyOpenCodeAndOtherProgramsKeepTheirVariables() throws IOException {
        Settings settings = load("BACKEND_DB_URL=postgres://db\nBACKEND_DB_PASSWORD=theirs\nBACKEND_PORT=80");

        assertThat(settings.backends().further()).isEmpty();
        assertThat(settings.backends().defaults()).containsExactly(BackendName.OPENCODE);
        assertThat(settings.childEnvironment()).containsEntry("BACKEND_DB_PASSWORD", "theirs");
    }

    @Test
    void readsBothKindsAndKeepsTheirPasswordsFromEveryAgent() throws IOException {
        Settings settings = load("""
                BACKENDS=OpenCode, Claude my-lab,
                DEFAULT_BACKEND=claude,my-lab
                BACKEND_CLAUDE_COMMAND=MODE=quiet claude-agent-acp
                BACKEND_CLAUDE_ENV=API_KEY, NOT_SET
                BACKEND_CLAUDE_START_TIMEOUT_MS=5000
                BACKEND_MY_LAB_URL=http://127.0.0.1:4096
                BACKEND_MY_LAB_PASSWORD=secret-lab
                BACKEND_MY_LAB_WORKSPACE=/srv/work/
                BACKEND_OLD_URL=http://127.0.0.1:4097
                BACKEND_OLD_PASSWORD=secret-old
                API_KEY=provider-key
                OTHER_KEY=other
                """);
        BackendSettings backends = settings.backends();

        assertThat(backends.ofKind(BackendDefinition.Acp.class))
                .containsExactly(new BackendDefinition.Acp(
                        new BackendName("claude"),
                        List.of("claude-agent-acp"),
                        Map.of("API_KEY", "provider-key", "MODE", "quiet"),
                        folder.resolve("workspace"),
                        Duration.ofSeconds(5)));
        BackendDefinition.OpenCode lab =
                backends.ofKind(BackendDefinition.OpenCode.class).get(0);
        assertThat(lab.workspace()).isEqualTo("/srv/work");
        assertThat(lab.endpoint().authorization().value()).isEqualTo("Basic b3BlbmNvZGU6c2VjcmV0LWxhYg==");
        assertThat(backends.defaultsToOpenCode()).isFalse();
        assertThat(backends.warnings())
                .containsExactly(
                        "BACKEND_CLAUDE_ENV names NOT_SET, which is not set.",
                        "BACKEND_OLD_URL has no effect until BACKENDS lists old.");
        assertThat(settings.childEnvironment().values()).noneMatch(value -> value.contains("secret-"));
        assertThat(backends.toString()).doesNotContain("secret-", "provider-key");
    }

    static Stream<Arguments> commandLines() {
        return Stream.of(
                Arguments.of(
                        "npx  -y @scope/agent@1.2 --acp # the agent",
                        List.of("npx", "-y", "@scope/agent@1.2", "--acp")),
                Arguments.of("\"qwen --acp\"", List.of("qwen", "--acp")),
                Arguments.of("\"/opt/My Agent/run\" --name \"a # b\"", List.of("/opt/My Agent/run", "--name", "a # b")),
                Arguments.of("'\"/opt/My Agent/run\" --acp'", List.of("/opt/My Agent/run", "--acp")),
                Arguments.of("/opt/My\\ Agent/run ''", List.of("/opt/My Agent/run", "")),
                Arguments.of(
                        "~/bin/agent --in=\"$HOME/é\" ${HOME} a~",
                        List.of("/home/me/bin/agent", "--in=/home/me/é", "/home/me", "a~")),
                Arguments.of("sh -c 'cd $HOME && agent'", List.of("sh", "-c", "cd $HOME && agent")),
                Arguments.of("codex -c model=\"a\\\"b\" x=y#z", List.of("codex", "-c", "model=a\"b", "x=y#z")));
    }

    @ParameterizedTest
    @MethodSource("commandLines")
    void readsACommandAsAShellWould(String line, List<String> words) throws IOException {
        assertThat(commandOf(line)).isEqualTo(words);
    }

    @Test
    void aQuotedPathWithSpacesIsOneWord() throws IOException {
        Path program = Files.createFile(folder.resolve("my agent"));
        assertThat(commandOf("\"" + program + "\"")).containsExactly(program.toString());
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of("BACKENDS=a", "needs exactly one of BACKEND_A_COMMAND"),
                Arguments.of(AGENT + "BACKEND_A_URL=http://127.0.0.1", "needs exactly one of"),
                Arguments.of("BACKENDS=a/b", "BACKENDS must list names"),
                Arguments.of("BACKENDS=a-b,a_b", "would share their settings"),
                Arguments.of("BACKEND_A_COMMAND=agent", "no effect until BACKENDS lists a"),
                Arguments.of("BACKEND_OPENCODE_COMMAND=opencode acp", "choose another name"),
                Arguments.of(AGENT + "BACKEND_A_WORKSPCE=/srv", "BACKEND_A_WORKSPCE is not a setting"),
                Arguments.of(AGENT + "BACKEND_a_ENV=KEY", "BACKEND_a_ENV is not a setting"),
                Arguments.of(AGENT + "DEFAULT_BACKEND=b", "neither opencode nor in BACKENDS"),
                Arguments.of(AGENT + "BACKEND_A_PASSWORD=secret-a", "applies only to a backend with BACKEND_A_URL"),
                Arguments.of(AGENT + "BACKEND_A_ENV=PROXY_TOKEN", "names PROXY_TOKEN, a secret"),
                Arguments.of(AGENT + "BACKEND_A_ENV=KEY=secret-key", "must list only names"),
                Arguments.of(AGENT + "BACKEND_A_START_TIMEOUT_MS=soon", "must be a whole number"),
                Arguments.of(
                        AGENT.replace("=a\n", "=a,b\n")
                                + "BACKEND_B_URL=http://127.0.0.1\nBACKEND_A_ENV=BACKEND_B_PASSWORD",
                        "names BACKEND_B_PASSWORD, a secret"),
                Arguments.of(AGENT.strip() + " $PROXY_TOKEN", "is not set or is a secret"),
                Arguments.of(AGENT.strip() + " | tee log", "is not run by a shell"),
                Arguments.of(AGENT.strip() + " 'open", "unmatched quote"),
                Arguments.of(SERVER + "BACKEND_LAB_ENV=KEY", "applies only to a backend with BACKEND_LAB_COMMAND"),
                Arguments.of(SERVER + "BACKEND_LAB_WORKSPACE=~/work", "must be an absolute path"),
                Arguments.of(
                        SERVER
                                + "DEFAULT_BACKEND=lab\nOPENCODE_SANDBOX=bwrap\nTURTLE_TOOLS=ask\nTURTLE_WORKSPACE=/srv/t",
                        "which the sandbox does not hold"),
                Arguments.of(
                        "BACKENDS=a,lab\nBACKEND_A_COMMAND=agent\nBACKEND_LAB_URL=http://127.0.0.1\nDEFAULT_BACKEND=a\n"
                                + "OPENCODE_SANDBOX=bwrap\nTURTLE_TOOLS=ask\nTURTLE_WORKSPACE=/srv/t",
                        "which the sandbox does not hold"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void namesTheMistakeAndQuotesNoSecret(String lines, String problem) {
        assertThatThrownBy(() -> load(lines))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(problem)
                .hasMessageNotContaining("secret-");
    }

    @Test
    void noBackendOnThisMachineWorksBesideTheSecrets() throws IOException {
        Settings agent = load(AGENT + "BACKEND_A_WORKSPACE=" + folder);
        Settings server = load(SERVER + "BACKEND_LAB_WORKSPACE=" + folder);

        assertThatThrownBy(new Workspaces(agent)::prepare).hasMessageContaining("Set BACKEND_A_WORKSPACE");
        assertThatThrownBy(new Workspaces(server)::prepare).hasMessageContaining("Set BACKEND_LAB_WORKSPACE");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, true",
        "127.0.0.2, true",
        "[::1], true",
        "lab.example.org, false",
        "127.0.0.1.example.org, false"
    })
    void onlyALoopbackServerCountsAsOnThisMachine(String host, boolean isLocal) throws IOException {
        BackendSettings backends =
                load("BACKENDS=lab\nBACKEND_LAB_URL=http://" + host).backends();

        assertThat(backends.ofKind(BackendDefinition.OpenCode.class).get(0).isLocal())
                .isEqualTo(isLocal);
    }

    private List<String> commandOf(String line) throws IOException {
        return load("BACKENDS=a\nBACKEND_A_COMMAND=" + line)
                .backends()
                .ofKind(BackendDefinition.Acp.class)
                .get(0)
                .command();
    }

    private Settings load(String lines) throws IOException {
        Path file = Files.writeString(folder.resolve(".env"), "PROXY_TOKEN=secret-proxy\n" + lines);
        return Settings.load(Map.of("ENV_FILE", file.toString(), "HOME", "/home/me"));
    }
}
