package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.text.Json;

/** Qwen Code ignores the settings of a folder that it does not trust, and its system settings override all others. */
final class QwenProfile extends LaunchGuardedProfile {
    private static final String SETTINGS = "QWEN_CODE_SYSTEM_SETTINGS_PATH";
    private static final String USUAL_SETTINGS =
            System.getProperty("os.name", "").startsWith("Mac")
                    ? "/Library/Application Support/QwenCode/settings.json"
                    : "/etc/qwen-code/settings.json";

    QwenProfile(ApprovalMode approvals) {
        super("Qwen Code", "qwen-code", List.of("default", "plan"), approvals);
    }

    @Override
    void guard(List<String> command, Map<String, String> environment, Path folder) throws IOException {
        // Ours take the place of the machine's, so they start from those.
        Path own = Path.of(environment.getOrDefault(SETTINGS, USUAL_SETTINGS));
        ObjectNode settings = settings(Files.exists(own) ? Files.readString(own) : "", own.toString());
        settings.withObject("/security/folderTrust").put("enabled", true);
        settings.withObject("/tools").put("approvalMode", "default");
        settings.withArray("/permissions/ask").add("Bash").add("Monitor");
        Path guarded = Files.writeString(folder.resolve("qwen-settings.json"), Json.write(settings));
        Path trust = Files.writeString(folder.resolve("qwen-trust.json"), Json.write(Map.of("/", "DO_NOT_TRUST")));
        environment.putIfAbsent(
                "QWEN_CODE_SYSTEM_DEFAULTS_PATH",
                own.resolveSibling("system-defaults.json").toString());
        environment.put(SETTINGS, guarded.toString());
        environment.put("QWEN_CODE_TRUSTED_FOLDERS_PATH", trust.toString());
    }

    @Override
    public boolean loadsEnvFiles() {
        return true;
    }
}
