package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.text.Json;

/** An agent whose guards are set for its whole process, and so only under {@code APPROVALS=ask}. */
abstract class LaunchGuardedProfile extends KnownProfile {
    final ApprovalMode approvals;

    LaunchGuardedProfile(String name, String reportedName, List<String> askingModes, ApprovalMode approvals) {
        super(name, reportedName, askingModes);
        this.approvals = approvals;
    }

    /** Adds to the command and the environment. */
    abstract void guard(List<String> command, Map<String, String> environment, Path folder) throws IOException;

    @Override
    public Launch launch(Launch configured, Path folder) throws IOException {
        List<String> command = new ArrayList<>(configured.command());
        Map<String, String> environment = new HashMap<>(configured.environment());
        if (approvals == ApprovalMode.ASK) {
            guard(command, environment, Files.createDirectories(folder).toRealPath());
        }
        return new Launch(command, environment);
    }

    @Override
    public boolean canEnforce(ToolPolicy policy) {
        return super.canEnforce(policy) && (approvals == ApprovalMode.ASK || !isGuarded(policy));
    }

    /** Reads settings that the guards are added to. The agents allow comments there. */
    static ObjectNode settings(String text, String source) throws IOException {
        String problem = source + " is not a JSON object";
        try {
            JsonNode read = Json.MAPPER
                    .reader()
                    .withFeatures(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .readTree(text.isBlank() ? "{}" : text.replace("\uFEFF", ""));
            if (read instanceof ObjectNode object) {
                return object;
            }
            throw new IOException(problem);
        } catch (JsonProcessingException e) {
            throw new IOException(problem, e);
        }
    }
}
