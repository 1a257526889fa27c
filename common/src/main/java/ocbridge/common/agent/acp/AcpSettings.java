package ocbridge.common.agent.acp;

import java.nio.file.Path;
import java.time.Duration;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.acp.profile.AgentProfile;

/**
 * @param folder where a session works if it names none
 * @param approvals decides which modes and commands are listed
 * @param startTimeout for the agent's start, and for the opening of each session
 */
public record AcpSettings(
        BackendName name, AgentProfile profile, Path folder, ApprovalMode approvals, Duration startTimeout) {}
