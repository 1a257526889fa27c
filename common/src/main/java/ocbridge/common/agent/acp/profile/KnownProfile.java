package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.ToolPolicy;

/** An agent that can be made to ask, as long as it stays in certain modes. */
abstract class KnownProfile implements AgentProfile {
    private final String name;
    private final String reportedName;
    private final List<String> askingModes;

    /**
     * @param reportedName its {@code agentInfo.name}
     * @param askingModes the usual one first
     */
    KnownProfile(String name, String reportedName, List<String> askingModes) {
        this.name = name;
        this.reportedName = reportedName;
        this.askingModes = askingModes;
    }

    static boolean isGuarded(ToolPolicy policy) {
        return !(policy instanceof ToolPolicy.AsConfigured);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public AgentProfile confirmedBy(JsonNode initialized) {
        return initialized.at("/agentInfo/name").asText().equals(reportedName) ? this : new UnknownProfile();
    }

    @Override
    public boolean canEnforce(ToolPolicy policy) {
        return !isGuarded(policy) || policy instanceof ToolPolicy.AskFirst;
    }

    @Override
    public Optional<String> mode(ToolPolicy policy) {
        return isGuarded(policy) ? Optional.of(askingModes.get(0)) : Optional.empty();
    }

    @Override
    public boolean allowsMode(ToolPolicy policy, String mode) {
        return !isGuarded(policy) || askingModes.contains(mode);
    }
}
