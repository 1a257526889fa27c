package ocbridge.common.agent;

import ocbridge.common.settings.Secret;

/**
 * An MCP server of the daemon's, for one session alone.
 *
 * @param id tells it from the daemon's other servers
 */
public record ToolServer(long id, String url, Secret secret) {
    /** OpenCode offers a server to every session in its folder, so all the others must have this rule. */
    static final Rule DENY_ALL = new Rule("ocb*_turtle_*", Rule.ANY, Rule.Effect.DENY);

    public String name() {
        return "ocb" + id;
    }

    public String authorization() {
        return "Bearer " + secret.value();
    }

    Rule allow() {
        return new Rule(name() + "_*", Rule.ANY, Rule.Effect.ALLOW);
    }
}
