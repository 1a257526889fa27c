package ocbridge.common.agent;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a session should be when a prompt reaches it. What is null is left to the agent.
 *
 * @param instructions extra system text for the model; empty for none
 * @param servers null if the daemon has no tool servers at all, and otherwise those that the session may use
 */
public record SessionSetup(
        ToolPolicy tools,
        @Nullable ModelRef model,
        @Nullable String agent,
        String instructions,
        @Nullable List<ToolServer> servers) {
    public SessionSetup(ToolPolicy tools, @Nullable ModelRef model, @Nullable String agent) {
        this(tools, model, agent, "", null);
    }

    public SessionSetup withInstructions(String text) {
        return new SessionSetup(tools, model, agent, text, servers);
    }

    public SessionSetup withServers(List<ToolServer> own) {
        return new SessionSetup(tools, model, agent, instructions, own);
    }

    public List<ToolServer> ownServers() {
        return servers == null ? List.of() : servers;
    }

    /** To follow the policy's rules. */
    public List<Rule> serverRules() {
        return servers == null
                ? List.of()
                : Stream.concat(Stream.of(ToolServer.DENY_ALL), servers.stream().map(ToolServer::allow))
                        .toList();
    }
}
