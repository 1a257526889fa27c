package ocbridge.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.managed.Sandbox;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final String TOKEN = "PROXY_TOKEN=secret-proxy\n";
    private static final String MATRIX = """
            MATRIX_HOMESERVER_URL=https://example.org
            BOT_MXID=@bot:example.org
            MATRIX_PASSWORD=secret-matrix
            """;

    @TempDir
    Path folder;

    @Test
    void aTokenAloneGivesTheDefaults() throws IOException {
        Settings settings = load(TOKEN);
        assertThat(settings.external()).isNull();
        assertThat(settings.matrix()).isNull();
        assertThat(settings.proxy().port()).isEqualTo(8787);
        assertThat(settings.console().host()).isEqualTo("127.0.0.1");
        assertThat(settings.core().approvals()).isEqualTo(ApprovalMode.ASK);
        assertThat(settings.core().workspace())
                .isEqualTo(folder.resolve("workspace").toString());
    }

    @Test
    void namesEveryBadValueAtOnce() {
        List<String> bad = List.of(
                "POLL_MS=fast",
                "PROXY_PORT=70000",
                "OPENCODE_MODEL=gpt",
                "OPENCODE_BASE_URL=localhost:4096",
                "LOG_LEVEL=loud",
                "ALLOWED_MXID=user",
                "BRIDGE_LANG=de",
                "ADMIN_PORT=-1",
                "OPENCODE_EVENTS=maybe");
        assertThatThrownBy(() -> load(TOKEN + MATRIX + String.join("\n", bad)))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(
                        bad.stream().map(line -> line.split("=")[0] + " must").toArray(String[]::new))
                .hasMessageNotContaining("secret-");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "PROXY_TOKEN="})
    void theProxyDoesNotStartWithoutAToken(String line) throws IOException {
        assertThatThrownBy(() -> load(line)).hasMessageContaining("PROXY_TOKEN is not set");
        assertThat(load(line + "\nPROXY_ENABLED=false").proxy()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ALLOWED_MXID=",
                "ALLOWED_MXID=,",
                "ALLOWED_MXID=*",
                "ALLOWED_MXID=@*:example.org",
                "ALLOWED_MXID=@bot:example.org"
            })
    void matrixDoesNotStartUnlessSomeoneIsAllowedByName(String line) {
        assertThatThrownBy(() -> load(TOKEN + MATRIX + line))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("ALLOWED_MXID");
    }

    @Test
    void theAdminsTokenMustNotBeTheTurtles() {
        assertThatThrownBy(() -> load(TOKEN + "ADMIN_TOKEN=secret-proxy"))
                .hasMessageContaining("ADMIN_TOKEN must differ");
    }

    @Test
    void openCodeInheritsProviderKeysAndNoneOfOurSecrets() throws IOException {
        Settings settings = load(TOKEN + MATRIX + """
                ALLOWED_MXID=@user:example.org
                MATRIX_ACCESS_TOKEN=secret-access
                ADMIN_TOKEN=secret-admin
                OC_AUTH=secret-header
                OPENCODE_SERVER_PASSWORD=secret-opencode
                ANTHROPIC_API_KEY=provider-key
                """);
        assertThat(settings.childEnvironment()).containsEntry("ANTHROPIC_API_KEY", "provider-key");
        assertThat(settings.childEnvironment().values()).noneMatch(value -> value.contains("secret-"));
        assertThat(List.of(settings, settings.proxy(), settings.matrix(), settings.console())
                        .toString())
                .doesNotContain("secret-", "provider-key");
    }

    @Test
    void anExternalOpenCodeTakesAPasswordOrAWholeHeader() throws IOException {
        String external = TOKEN + "OC_BASE_URL=http://example.org:4096\nOPENCODE_SERVER_PASSWORD=pw\n";
        assertThat(load(external).external().authorization().value()).isEqualTo("Basic b3BlbmNvZGU6cHc=");
        assertThat(load(external + "OC_AUTH=\"Bearer abc\"")
                        .external()
                        .authorization()
                        .value())
                .isEqualTo("Bearer abc");
        assertThat(load(external).core().workspace()).isNull();
    }

    private Settings load(String envFile) throws IOException {
        return Settings.load(Map.of(
                "ENV_FILE", Files.writeString(folder.resolve(".env"), envFile).toString()));
    }

    @Test
    void turtlesMayAskOnlyInASandboxAndOnlyOurOwnOpenCodeHasOne() throws IOException {
        String asking = TOKEN + "TURTLE_TOOLS=ask\nTURTLE_WORKSPACE=/srv/turtles\n";
        String sandboxed = asking + "OPENCODE_SANDBOX=bwrap\n";

        assertThat(load(sandboxed).sandbox()).isEqualTo(Sandbox.Kind.BWRAP);
        assertThatThrownBy(() -> load(asking)).hasMessageContaining("only with OPENCODE_SANDBOX=bwrap");
        assertThatThrownBy(() -> load(sandboxed + "OPENCODE_BASE_URL=http://127.0.0.1:4096"))
                .hasMessageContaining("OPENCODE_SANDBOX holds only");
    }

    @Test
    void readsAFileAsPeopleSaveIt() throws IOException {
        Settings settings = load("\uFEFF" + """
                export PROXY_TOKEN='secret-proxy'
                OPENCODE_BASE_URL="http://127.0.0.1:4096/"
                ADMIN_PUBLIC_URL=https://admin.example.org/
                MATRIX_HOMESERVER_URL = https://example.org/
                BOT_MXID=@bot:example.org
                MATRIX_PASSWORD="secret matrix"
                ALLOWED_MXID=@a:example.org , @b:example.org,
                """.replace("\n", "\r\n"));

        assertThat(settings.proxy().token().value()).isEqualTo("secret-proxy");
        assertThat(settings.external().url()).isEqualTo(HttpUrl.get("http://127.0.0.1:4096"));
        assertThat(settings.console().publicUrl()).isEqualTo(HttpUrl.get("https://admin.example.org"));
        assertThat(settings.matrix().account().homeserver()).isEqualTo(HttpUrl.get("https://example.org"));
        assertThat(settings.matrix().allowed())
                .extracting(user -> user.value())
                .containsExactlyInAnyOrder("@a:example.org", "@b:example.org");
    }

    @Test
    void theHomeserverMayBeAServerName() throws IOException {
        String byName = TOKEN + MATRIX.replace("https://", "") + "ALLOWED_MXID=@a:example.org";

        assertThat(load(byName).matrix().account().homeserver()).isEqualTo(HttpUrl.get("https://example.org"));
        assertThatThrownBy(() -> load(byName.replace("=example.org", "=localhost:8008")))
                .hasMessageContaining("MATRIX_HOMESERVER_URL must be a URL");
    }

    @Test
    void theAdminRoomIsNamedByItsId() {
        assertThatThrownBy(() -> load(TOKEN + "MATRIX_HOMESERVER_URL=http://127.0.0.1\nMATRIX_ADMIN_ROOM='#admin:x'"))
                .hasMessageContaining("MATRIX_ADMIN_ROOM must be a room's id");
    }
}
