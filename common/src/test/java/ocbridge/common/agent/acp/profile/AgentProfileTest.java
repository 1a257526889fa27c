package ocbridge.common.agent.acp.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.acp.profile.AgentProfile.Launch;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AgentProfileTest {
    private static final ToolPolicy ASK = new ToolPolicy.AskFirst();
    private static final ToolPolicy FREE = new ToolPolicy.AsConfigured();
    private static final ToolPolicy NO_TOOLS = new ToolPolicy.NoTools();
    private static final ToolPolicy.Only READING = new ToolPolicy.Only(Rule.READING, Set.of());

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "claude-agent-acp, Claude Code",
        "npx -y @agentclientprotocol/claude-agent-acp@0.101.0, Claude Code",
        "docker run -i image claude-agent-acp, Claude Code",
        "/opt/bin/qwen --acp, Qwen Code",
        "npx @qwen-code/qwen-code@latest --acp, Qwen Code",
        "bunx @google/gemini-cli --acp, Gemini CLI",
        "codex-acp, Codex",
        "opencode acp, OpenCode",
        "npx @opencode/cli@2.2.5 acp, OpenCode",
        "ssh lab qwen --acp, ''",
        "my-agent --model gemini, ''"
    })
    void anAgentIsKnownByItsCommandUnlessAWrapperWouldDropItsGuards(String command, String name) {
        assertThat(profile(command).name()).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({
        "claude-agent-acp, default, bypassPermissions, true",
        "qwen, default, yolo, false",
        "gemini, default, yolo, false",
        "codex-acp, read-only, agent, false",
        "opencode, build, custom, false"
    })
    void aKnownAgentIsHeldInAModeThatAsksAndGetsNoRulesThatItCannotKeep(
            String command, String asking, String other, boolean canGoWithoutTools) {
        AgentProfile profile = profile(command);

        assertThat(profile.canEnforce(ASK)).isTrue();
        assertThat(profile.mode(ASK)).contains(asking);
        assertThat(profile.allowsMode(ASK, other)).isFalse();
        assertThat(profile.mode(FREE)).isEmpty();
        assertThat(profile.allowsMode(FREE, other)).isTrue();
        assertThat(profile.canEnforce(NO_TOOLS)).isEqualTo(canGoWithoutTools);
        assertThat(profile.canEnforce(READING)).isFalse();
        assertThat(profile.canEnforce(new ToolPolicy.Unattended(READING, List.of())))
                .isFalse();
    }

    @Test
    void nothingIsPromisedOfAnUnknownAgentOrOfOneThatAnswersUnderAnotherName() {
        for (AgentProfile profile : List.of(profile("my-agent"), confirmed("qwen", "other", "1.0"))) {
            assertThat(List.of(FREE, ASK, NO_TOOLS))
                    .filteredOn(profile::canEnforce)
                    .containsExactly(FREE);
        }
        assertThat(confirmed("qwen", "qwen-code", "1.0").canEnforce(ASK)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"qwen", "gemini"})
    void anAgentLeftToItsOwnApprovalsIsLaunchedAsItIs(String command) throws IOException {
        AgentProfile profile = AgentProfile.of(List.of(command), ApprovalMode.OPENCODE);
        Launch configured = new Launch(List.of(command), Map.of("A", "b"));

        assertThat(profile.launch(configured, folder)).isEqualTo(configured);
        assertThat(profile.canEnforce(ASK)).isFalse();
    }

    @Test
    void claudeReadsOnlyTheUsersSettingsAndGivesATurtleNoToolOrCommand() {
        AgentProfile claude = profile("claude-agent-acp");
        JsonNode asking = claude.sessionMeta(ASK).at("/claudeCode/options");

        assertThat(Json.strings(asking.path("settingSources"))).containsExactly("user");
        assertThat(Json.strings(asking.at("/settings/permissions/ask"))).contains("Bash", "Edit", "Write");
        assertThat(claude.sessionMeta(NO_TOOLS).at("/claudeCode/options/tools")).hasToString("[]");
        assertThat(claude.allowsCommand(NO_TOOLS, "config")).isFalse();
        assertThat(claude.sessionMeta(FREE)).isEmpty();
    }

    @Test
    void qwenKeepsTheMachinesSettingsUnderTheGuards() throws IOException {
        String variable = "QWEN_CODE_SYSTEM_SETTINGS_PATH";
        Path own = Files.writeString(folder.resolve("system.json"), """
                \uFEFF// The admin's.
                {"permissions": {"deny": ["WebFetch"]}, "tools": {"approvalMode": "yolo"},}""");

        JsonNode settings = Json.read(Files.readString(Path.of(launched("qwen", variable, own.toString()))));

        assertThat(settings.at("/permissions/deny/0").asText()).isEqualTo("WebFetch");
        assertThat(settings.at("/tools/approvalMode").asText()).isEqualTo("default");
    }

    @Test
    void openCodeKeepsTheGivenConfigurationWithTheRulesToAskLast() throws IOException {
        String given = "{\"model\": \"a/b\", \"permission\": {\"bash\": \"allow\", \"*\": \"allow\"}}";

        JsonNode config = Json.read(launched("opencode", "OPENCODE_CONFIG_CONTENT", given));

        assertThat(config.path("model").asText()).isEqualTo("a/b");
        assertThat(config.path("permission"))
                .hasToString("{\"*\":\"allow\",\"bash\":\"ask\",\"external_directory\":\"ask\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "{broken"})
    void settingsThatCannotBeReadAreNamed(String given) {
        assertThatThrownBy(() -> launched("opencode", "OPENCODE_CONFIG_CONTENT", given))
                .hasMessage("OPENCODE_CONFIG_CONTENT is not a JSON object");
    }

    @ParameterizedTest
    @CsvSource({
        "codex-acp, @agentclientprotocol/codex-acp, .codex/hooks.json, {}",
        "opencode, OpenCode, .opencode/plugins, ''",
        "opencode, OpenCode, opencode.json, {\"plugin\": [\"x\"]}"
    })
    void aProjectFileThatWouldBeRunUnaskedIsNamedEvenFromASubfolder(
            String command, String reported, String name, String content) throws IOException {
        AgentProfile profile = confirmed(command, reported, "1.19.5");
        String directory = folder.resolve("src").toString();
        profile.check(ASK, directory);
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, content);

        profile.check(FREE, directory);
        assertThatThrownBy(() -> profile.check(ASK, directory))
                .isInstanceOfSatisfying(
                        BridgeException.class,
                        refusal -> assertThat(refusal.failure())
                                .isEqualTo(new Failure(Failure.Kind.PROJECT_UNTRUSTED, file.toString())));
    }

    /** What becomes of a variable. */
    private String launched(String command, String variable, String value) throws IOException {
        return profile(command)
                .launch(new Launch(List.of(command), Map.of(variable, value)), folder)
                .environment()
                .get(variable);
    }

    private static AgentProfile confirmed(String command, String name, String version) {
        return profile(command)
                .confirmedBy(Json.object()
                        .set("agentInfo", Json.object().put("name", name).put("version", version)));
    }

    private static AgentProfile profile(String command) {
        return AgentProfile.of(List.of(command.split(" ")), ApprovalMode.ASK);
    }
}
