package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.text.Json;

/** {@code opencode acp} has no mode that asks, so it gets rules in a configuration that overrides the user's. */
final class OpenCodeProfile extends LaunchGuardedProfile {
    private static final String CONFIG = "OPENCODE_CONFIG_CONTENT";
    private static final List<String> BUILT_IN_AGENTS = List.of("build", "plan", "general", "explore");
    private static final List<String> CONFIG_FILES =
            List.of("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc");

    private final boolean isV1;

    OpenCodeProfile(ApprovalMode approvals, boolean isV1) {
        super("OpenCode", "OpenCode", List.of("build", "plan"), approvals);
        this.isV1 = isV1;
    }

    @Override
    public Launch launch(Launch configured, Path folder) throws IOException {
        Map<String, String> environment = new HashMap<>(configured.environment());
        // v1 also listens on a loopback port, where any local user could run commands.
        environment.put("OPENCODE_SERVER_PASSWORD", UUID.randomUUID().toString());
        return super.launch(new Launch(configured.command(), environment), folder);
    }

    @Override
    void guard(List<String> command, Map<String, String> environment, Path folder) throws IOException {
        ObjectNode config = settings(environment.getOrDefault(CONFIG, ""), CONFIG);
        askIn(config);
        // An agent's own rules come after the general ones.
        BUILT_IN_AGENTS.forEach(agent -> askIn(config.withObject("/agent/" + agent)));
        environment.put(CONFIG, Json.write(config));
        environment.put("OPENCODE_DISABLE_PROJECT_CONFIG", "1");
        // Only v1 reads this. It never passes on a subagent's request, so the turn would hang.
        ObjectNode v1Rules = settings(environment.getOrDefault("OPENCODE_PERMISSION", ""), "OPENCODE_PERMISSION");
        environment.put("OPENCODE_PERMISSION", Json.write(v1Rules.put("task", "deny")));
    }

    private static void askIn(ObjectNode holder) {
        JsonNode given = holder.path("permission");
        ObjectNode rules = holder.putObject("permission");
        if (given instanceof ObjectNode each) {
            rules.setAll(each);
        } else if (given.isTextual()) {
            rules.set(Rule.ANY, given);
        }
        // The last rule that matches decides.
        rules.remove(List.of("bash", Rule.OUTSIDE_FOLDER));
        rules.put("bash", "ask").put(Rule.OUTSIDE_FOLDER, "ask");
    }

    /** v2 ends the prompt at once, and runs the command with no word of it. */
    @Override
    public boolean reportsCommands() {
        return isV1;
    }

    /** Its rules are set for the whole process, so it cannot ask about one session's edits. */
    @Override
    public boolean canEnforce(ToolPolicy policy) {
        return super.canEnforce(policy) && !policy.equals(new ToolPolicy.AskFirst(true));
    }

    @Override
    public boolean loadsItsFirstFolder() {
        return true;
    }

    @Override
    public boolean needsShellGuard() {
        return true;
    }

    @Override
    public AgentProfile confirmedBy(JsonNode initialized) {
        boolean reportsV1 = initialized.at("/agentInfo/version").asText().startsWith("1.");
        return super.confirmedBy(initialized) instanceof UnknownProfile unknown
                ? unknown
                : new OpenCodeProfile(approvals, reportsV1);
    }

    /** v1 loads a project's plugins even when told to ignore its configuration. */
    @Override
    public void check(ToolPolicy policy, String directory) {
        if (isV1 && isGuarded(policy)) {
            ProjectFiles.refuse(directory, List.of(".opencode/plugin", ".opencode/plugins"), Files::exists);
            ProjectFiles.refuse(directory, CONFIG_FILES, OpenCodeProfile::mayNamePlugins);
        }
    }

    private static boolean mayNamePlugins(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try {
            ObjectNode config = settings(Files.readString(file), file.toString());
            return !config.path("plugin").isEmpty() || !config.path("plugins").isEmpty();
        } catch (IOException e) {
            return true;
        }
    }
}
