package ocbridge.common.conversation;

import ocbridge.common.agent.ModelRef;
import org.jspecify.annotations.Nullable;

/** What a conversation's users chose. It outlives the session; what is null is left to the settings. */
public record Choices(
        @Nullable ModelRef model,
        @Nullable String agent,
        @Nullable String project) {
    public static final Choices NONE = new Choices(null, null, null);
}
