package ocbridge.common.agent.acp.profile;

import java.nio.file.Files;
import java.util.List;
import ocbridge.common.agent.ToolPolicy;

/** Codex runs commands in a read-only sandbox with no network, and asks before one leaves it. */
final class CodexProfile extends KnownProfile {
    CodexProfile() {
        super("Codex", "@agentclientprotocol/codex-acp", List.of("read-only"));
    }

    /** Its adapter trusts every project, whatever the configuration says. */
    @Override
    public void check(ToolPolicy policy, String directory) {
        if (isGuarded(policy)) {
            ProjectFiles.refuse(
                    directory, List.of(".codex/config.toml", ".codex/hooks.json", ".codex/rules"), Files::exists);
        }
    }
}
