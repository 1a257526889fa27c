package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.text.Json;

/** Claude Code takes its guards with each session. */
final class ClaudeProfile extends KnownProfile {
    /** A rule to ask overrides the user's rules that allow, and leaves those that deny. */
    private static final List<String> ASKED = List.of("Bash", "PowerShell", "Monitor", "Edit", "Write", "NotebookEdit");

    ClaudeProfile() {
        super("Claude Code", "@agentclientprotocol/claude-agent-acp", List.of("default", "plan"));
    }

    /** Not reading alone: it reads some of its own files outside the folder unasked. */
    @Override
    public boolean canEnforce(ToolPolicy policy) {
        return super.canEnforce(policy) || onlyTalks(policy);
    }

    private static boolean onlyTalks(ToolPolicy policy) {
        return policy instanceof ToolPolicy.NoTools
                || policy.equals(new ToolPolicy.Only(Set.of(Rule.QUESTION), Set.of()));
    }

    @Override
    public ObjectNode sessionMeta(ToolPolicy policy) {
        ObjectNode meta = Json.object();
        if (!isGuarded(policy)) {
            return meta;
        }
        ObjectNode options = meta.withObject("/claudeCode/options").put("allowDangerouslySkipPermissions", false);
        options.putArray("settingSources").add("user");
        ASKED.forEach(options.withArray("/settings/permissions/ask")::add);
        if (!(policy instanceof ToolPolicy.AskFirst)) {
            options.set(
                    "tools",
                    Json.MAPPER.valueToTree(
                            policy instanceof ToolPolicy.Only ? List.of("AskUserQuestion") : List.of()));
            options.put("strictMcpConfig", true);
            // Even with no tool, "@/etc/passwd" in a prompt would attach that file, and "/config" would run.
            options.put("verbatimPrompts", true);
            options.putObject("extraArgs").putNull("disable-slash-commands");
            options.putObject("env").put("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1");
        }
        return meta;
    }

    @Override
    public boolean allowsCommand(ToolPolicy policy, String command) {
        return !onlyTalks(policy);
    }

    @Override
    public void allowTools(ObjectNode meta, String server) {
        meta.withArray("/claudeCode/options/allowedTools").add("mcp__" + server);
    }
}
