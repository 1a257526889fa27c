package ocbridge.daemon.managed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where an ACP agent keeps its own files.
 *
 * @param state its sessions and its login, which a sandbox must let it write
 * @param settings what inside those folders gives it rights, or runs at its start
 */
record AgentFolders(List<Path> state, List<Path> settings) {
    /**
     * @param product the agent's name, or empty if it is unknown
     * @param environment the agent's
     */
    static AgentFolders of(String product, String backend, Map<String, String> environment) {
        Path home = variable(environment, "HOME").orElse(Path.of(System.getProperty("user.home")));
        return switch (product.toLowerCase(Locale.ROOT).split(" ")[0]) {
            case "claude" ->
                variable(environment, "CLAUDE_CONFIG_DIR")
                        .map(folder -> claude(folder, ".claude.json"))
                        .orElseGet(() -> claude(home.resolve(".claude")));
            case "qwen" ->
                in(
                        variable(environment, "QWEN_HOME").orElse(home.resolve(".qwen")),
                        "settings.json trustedFolders.json .env QWEN.md agents commands extensions skills");
            case "gemini" ->
                in(
                        variable(environment, "GEMINI_CLI_HOME").orElse(home).resolve(".gemini"),
                        "settings.json trustedFolders.json .env GEMINI.md agents commands extensions policies skills");
            case "codex" ->
                in(
                        variable(environment, "CODEX_HOME").orElse(home.resolve(".codex")),
                        "config.toml hooks.json .env AGENTS.md prompts rules skills");
            case "opencode" -> xdg("opencode", home, environment);
            default -> xdg(backend, home, environment);
        };
    }

    /** Only what exists can be mounted, and the agent could itself add a setting that is missing. */
    void create() throws IOException {
        for (Path folder : state) {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        }
        for (Path setting : settings) {
            String name = String.valueOf(setting.getFileName());
            if (Files.exists(setting, LinkOption.NOFOLLOW_LINKS)) {
                continue;
            }
            if (name.contains(".")) {
                Files.writeString(setting, name.endsWith(".json") ? "{}\n" : "");
            } else {
                Files.createDirectories(setting);
            }
        }
    }

    private static AgentFolders claude(Path folder, String... more) {
        return in(
                folder,
                "settings.json settings.local.json CLAUDE.md agents commands hooks plugins skills "
                        + String.join(" ", more));
    }

    private static AgentFolders in(Path folder, String settings) {
        return new AgentFolders(
                List.of(folder),
                Stream.of(settings.split(" ")).map(folder::resolve).toList());
    }

    /** Its settings are in XDG_CONFIG_HOME, which stays read-only. */
    private static AgentFolders xdg(String name, Path home, Map<String, String> environment) {
        return new AgentFolders(
                Stream.of(
                                variable(environment, "XDG_DATA_HOME").orElse(home.resolve(".local/share")),
                                variable(environment, "XDG_STATE_HOME").orElse(home.resolve(".local/state")),
                                variable(environment, "XDG_CACHE_HOME").orElse(home.resolve(".cache")))
                        .map(folder -> folder.resolve(name))
                        .toList(),
                List.of());
    }

    private static Optional<Path> variable(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name)).map(Path::of).filter(Path::isAbsolute);
    }
}
