package ocbridge.common.agent;

import org.jspecify.annotations.Nullable;

/** How a session should be when a prompt reaches it. What is null is left to the agent. */
public record SessionSetup(
        ToolPolicy tools,
        @Nullable ModelRef model,
        @Nullable String agent) {}
