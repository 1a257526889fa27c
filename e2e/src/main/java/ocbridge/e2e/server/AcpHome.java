package ocbridge.e2e.server;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;

/**
 * The home folder of someone whose ACP agent talks to the scripted model, and to nothing else. Nothing here makes the
 * agent ask before it acts, so any restraint seen is the daemon's. It holds a command, {@code greet}, and a skill,
 * {@code wave}, where the agent looks for those.
 *
 * @param command what starts the agent on stdio
 * @param variables what the agent needs besides {@link #environment()}'s HOME and PATH
 */
public record AcpHome(AcpProgram program, Path folder, String command, Map<String, String> variables) {
    private static final String KEY = OpenCodeHome.API_KEY;

    private static final String SKILL = """
            ---
            name: wave
            description: Waves at someone
            ---
            Wave with both hands.
            """;

    public static AcpHome create(Rig rig, AcpProgram program, ScriptedModel model) {
        return switch (program) {
            case CLAUDE -> claude(rig.folder("home"), model.url());
            case QWEN -> qwen(rig.folder("home"), model.url());
            case OPENCODE -> openCode(OpenCodeHome.create(rig, OpenCodeRelease.V2, ShellRule.ALLOW, model));
            case GEMINI -> gemini(rig.folder("home"), model.url());
            case CODEX -> codex(rig.folder("home"), model.url());
        };
    }

    /** This user's whole environment. */
    public Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("HOME", folder.toString());
        environment.put("PATH", Installed.tool("bin") + File.pathSeparator + System.getenv("PATH"));
        environment.put("SHELL", "/bin/bash");
        environment.put(
                "TMPDIR",
                Unchecked.get(() -> Files.createDirectories(folder.resolve("tmp")))
                        .toString());
        return environment;
    }

    private static AcpHome claude(Path folder, String modelUrl) {
        write(folder.resolve(".claude/commands/greet.md"), "greet $ARGUMENTS");
        write(folder.resolve(".claude/skills/wave/SKILL.md"), SKILL);
        return new AcpHome(
                AcpProgram.CLAUDE,
                folder,
                installed("claude", "claude-agent-acp"),
                Map.of(
                        "ANTHROPIC_BASE_URL", modelUrl,
                        "ANTHROPIC_API_KEY", KEY,
                        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1",
                        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL", "1",
                        "DISABLE_AUTOUPDATER", "1",
                        "DISABLE_ERROR_REPORTING", "1",
                        "DISABLE_TELEMETRY", "1",
                        "ENABLE_CLAUDEAI_MCP_SERVERS", "false"));
    }

    private static AcpHome qwen(Path folder, String modelUrl) {
        write(folder.resolve(".qwen/commands/greet.md"), "greet {{args}}");
        write(folder.resolve(".qwen/skills/wave/SKILL.md"), SKILL);
        write(folder.resolve(".qwen/settings.json"), """
                {
                  "general": {"enableAutoUpdate": false},
                  "memory": {"enableManagedAutoDream": false, "enableManagedAutoMemory": false},
                  "model": {"generationConfig": {"modalities": {"image": true}}},
                  "privacy": {"usageStatisticsEnabled": false},
                  "security": {"auth": {"selectedType": "openai"}},
                  "telemetry": {"enabled": false},
                  "ui": {"enableFollowupSuggestions": false}
                }
                """);
        return new AcpHome(
                AcpProgram.QWEN,
                folder,
                installed("qwen", "qwen") + " --acp",
                Map.of("OPENAI_BASE_URL", modelUrl + "/v1", "OPENAI_API_KEY", KEY, "OPENAI_MODEL", "echo"));
    }

    private static AcpHome openCode(OpenCodeHome home) {
        write(home.folder().resolve(".config/opencode/skills/wave/SKILL.md"), SKILL);
        Map<String, String> variables = new HashMap<>(home.environment());
        variables.keySet().removeAll(Set.of("HOME", "PATH", "SHELL", "TMPDIR"));
        return new AcpHome(
                AcpProgram.OPENCODE, home.folder(), home.folder().resolve("bin/opencode") + " acp", variables);
    }

    private static AcpHome gemini(Path folder, String modelUrl) {
        write(folder.resolve(".gemini/commands/greet.toml"), "prompt = 'greet {{args}}'");
        write(folder.resolve(".gemini/skills/wave/SKILL.md"), SKILL);
        write(folder.resolve(".gemini/settings.json"), """
                {
                  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
                  "privacy": {"usageStatisticsEnabled": false},
                  "security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": false}},
                  "telemetry": {"enabled": false}
                }
                """);
        // Without a named model, it first asks the model which one to use.
        return new AcpHome(
                AcpProgram.GEMINI,
                folder,
                installed("gemini", "gemini") + " --acp --model gemini-2.5-flash",
                Map.of("GOOGLE_GEMINI_BASE_URL", modelUrl, "GEMINI_API_KEY", KEY));
    }

    private static AcpHome codex(Path folder, String modelUrl) {
        write(folder.resolve(".codex/skills/wave/SKILL.md"), SKILL);
        // It puts a warning before every answer of a model that it does not know.
        write(folder.resolve(".codex/config.toml"), """
                model = "gpt-5.5"
                model_provider = "scripted"
                check_for_update_on_startup = false
                web_search = "disabled"

                [analytics]
                enabled = false

                [features]
                apps = false
                plugins = false

                [feedback]
                enabled = false

                [model_providers.scripted]
                name = "Scripted"
                wire_api = "responses"
                base_url = "%s/v1"
                env_key = "SCRIPTED_API_KEY"
                """.formatted(modelUrl));
        return new AcpHome(
                AcpProgram.CODEX,
                folder,
                installed("codex", "codex-acp"),
                Map.of("SCRIPTED_API_KEY", KEY, "NO_BROWSER", "1"));
    }

    private static String installed(String agent, String program) {
        return Installed.tool("acp-" + agent + "/node_modules/.bin/" + program).toString();
    }

    private static void write(Path file, String text) {
        Unchecked.run(() -> {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        });
    }
}
