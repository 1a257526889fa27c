package ocbridge.daemon;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.acp.AcpAgent;
import ocbridge.common.agent.acp.AcpChannel;
import ocbridge.common.agent.acp.AcpSettings;
import ocbridge.common.agent.acp.connection.AcpConnection;
import ocbridge.common.agent.acp.connection.AgentLauncher;
import ocbridge.common.agent.acp.profile.AgentProfile;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.daemon.backend.BackendDefinition;
import ocbridge.daemon.managed.HostAgentLauncher;

/** Builds an ACP backend's agent, for the daemon and for doctor alike. */
public record AcpAgents(Settings settings, Database database, Scheduler scheduler) {
    /**
     * Starts no process. The workspaces must have been prepared.
     *
     * @param folder for the files that its profile writes
     */
    public AcpAgent create(BackendDefinition.Acp backend, Path folder, Consumer<AgentEvent> events) {
        String name = backend.name().value();
        ApprovalMode approvals = settings.core().approvals();
        AgentProfile profile = AgentProfile.of(backend.command(), approvals);
        Map<String, String> variables = new HashMap<>(backend.variables());
        if (profile.loadsEnvFiles()) {
            // Such an agent leaves alone a variable that has a value.
            settings.secretNames().forEach(secret -> variables.putIfAbsent(secret, "-"));
        }
        AgentLauncher launcher = new HostAgentLauncher(
                name,
                backend.command(),
                variables,
                settings.childEnvironment(),
                profile,
                backend.workspace(),
                folder,
                new Workspaces(settings).sandbox().orElse(null));
        return new AcpAgent(
                new AcpSettings(backend.name(), profile, backend.workspace(), approvals, backend.startTimeout()),
                listener -> AcpChannel.of(AcpConnection.open(name, launcher, listener)),
                database,
                scheduler,
                events);
    }
}
