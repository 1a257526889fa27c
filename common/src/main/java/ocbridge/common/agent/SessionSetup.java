package ocbridge.common.agent;

import org.jspecify.annotations.Nullable;

/**
 * How a session should be when a prompt reaches it. What is null is left to OpenCode.
 *
 * @param instructions extra system text for the model; empty for none
 */
public record SessionSetup(
        ToolPolicy tools,
        @Nullable ModelRef model,
        @Nullable String agent,
        String instructions) {
    public SessionSetup(ToolPolicy tools, @Nullable ModelRef model, @Nullable String agent) {
        this(tools, model, agent, "");
    }

    public SessionSetup withInstructions(String text) {
        return new SessionSetup(tools, model, agent, text);
    }
}
