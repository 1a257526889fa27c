package ocbridge.common.agent.acp.profile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ocbridge.common.agent.ApprovalMode;

/** Gemini CLI ignores the settings of a folder that it does not trust, and an admin's policy overrides the user's. */
final class GeminiProfile extends LaunchGuardedProfile {
    private static final String POLICY = """
            [[rule]]
            toolName = "run_shell_command"
            decision = "ask_user"
            priority = 0
            """;

    GeminiProfile(ApprovalMode approvals) {
        super("Gemini CLI", "gemini-cli", List.of("default"), approvals);
    }

    @Override
    void guard(List<String> command, Map<String, String> environment, Path folder) throws IOException {
        environment.put("GEMINI_CLI_TRUST_WORKSPACE", "false");
        // This one also overrides --skip-trust.
        environment.put("GEMINI_RESTRICTED_MODE", "true");
        command.add("--admin-policy");
        command.add(
                Files.writeString(folder.resolve("gemini-policy.toml"), POLICY).toString());
    }

    @Override
    public boolean loadsEnvFiles() {
        return true;
    }
}
