package ocbridge.common.agent.acp.profile;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import ocbridge.common.agent.ApprovalMode;

/** Tells an agent by its command. */
final class KnownAgents {
    /** These pass the environment and arguments on. Another wrapper, such as ssh or docker, would drop the guards. */
    private static final Set<String> RUNNERS = Set.of("npx", "bunx", "node", "-y", "--yes");

    private static final Pattern VERSION = Pattern.compile("(?<=\\w)(@[\\w.^~-]+|-\\d[\\d.]*)$");

    private KnownAgents() {}

    static AgentProfile recognise(List<String> command, ApprovalMode approvals) {
        List<String> names = command.stream().map(KnownAgents::nameOf).toList();
        // Its guards all travel in the protocol, so any wrapper will do.
        if (names.contains("claude-agent-acp")) {
            return new ClaudeProfile();
        }
        return switch (names.stream().dropWhile(RUNNERS::contains).findFirst().orElse("")) {
            case "qwen", "qwen-code" -> new QwenProfile(approvals);
            case "gemini", "gemini-cli" -> new GeminiProfile(approvals);
            case "codex-acp" -> new CodexProfile();
            case "opencode", "opencode-ai", "@opencode/cli" -> new OpenCodeProfile(approvals, false);
            default -> new UnknownProfile();
        };
    }

    private static String nameOf(String word) {
        String bare = VERSION.matcher(word).replaceFirst("");
        return bare.startsWith("@opencode/") ? bare : bare.substring(bare.lastIndexOf('/') + 1);
    }
}
