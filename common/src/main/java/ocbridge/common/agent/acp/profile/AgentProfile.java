package ocbridge.common.agent.acp.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.text.Json;

/** How one kind of ACP agent is made to obey a {@link ToolPolicy}. The defaults are those of an unknown agent. */
public interface AgentProfile {
    /** A command line, and the whole environment that it gets. */
    record Launch(List<String> command, Map<String, String> environment) {}

    /** By the command alone, since some guards must be set at launch. */
    static AgentProfile of(List<String> command, ApprovalMode approvals) {
        return KnownAgents.recognise(command, approvals);
    }

    /** The product's name, for people. Empty if it is unknown. */
    String name();

    /**
     * Call it before each start.
     *
     * @param folder the daemon's own for this backend, which the agent can read but should not be able to write
     */
    default Launch launch(Launch configured, Path folder) throws IOException {
        return configured;
    }

    /** Whether its {@code SHELL} must be the shell guard. */
    default boolean needsShellGuard() {
        return false;
    }

    /** Whether it fills its environment from a {@code .env} above its folder, which may be the daemon's. */
    default boolean loadsEnvFiles() {
        return false;
    }

    /** Whether it loads the project that it is started in, before {@link #check} can know what it is. */
    default boolean loadsItsFirstFolder() {
        return false;
    }

    /** The profile to go by once the agent has said who it is: an unknown one if it is another agent. */
    default AgentProfile confirmedBy(JsonNode initialized) {
        return this;
    }

    default boolean canEnforce(ToolPolicy policy) {
        return policy instanceof ToolPolicy.AsConfigured;
    }

    /**
     * Call it before a session is made or loaded, and before each prompt.
     *
     * @throws ocbridge.common.failure.BridgeException if the policy would not hold in that folder
     */
    default void check(ToolPolicy policy, String directory) {}

    /**
     * The {@code _meta} of {@code session/new}, {@code load} and {@code resume}. When it differs from what an open
     * session was given, close the session and load it again.
     */
    default ObjectNode sessionMeta(ToolPolicy policy) {
        return Json.object();
    }

    /** Adds to a {@link #sessionMeta} what lets the agent use that MCP server unasked. Without it, each call is a request. */
    default void allowTools(ObjectNode meta, String server) {}

    /**
     * The mode to set before every prompt unless a person chose an allowed one, and at once when the agent reports a
     * mode that is not allowed. If it cannot be set, the prompt must not be sent. Empty to leave it to the agent.
     */
    default Optional<String> mode(ToolPolicy policy) {
        return Optional.empty();
    }

    /** Whether the policy holds in that mode. */
    default boolean allowsMode(ToolPolicy policy, String mode) {
        return true;
    }

    /** Whether the policy holds after that command of the agent's, named without its slash. */
    default boolean allowsCommand(ToolPolicy policy, String command) {
        return true;
    }

    /** Whether it reports what its own commands do. If not, none is offered. */
    default boolean reportsCommands() {
        return true;
    }
}
