package ocbridge.common.conversation;

import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.ModelRef;
import org.jspecify.annotations.Nullable;

/**
 * What a conversation's users chose. It outlives the session; what is null is left to the settings.
 *
 * @param backend the one that the other three belong to. It is also set when a conversation is placed on a default
 */
public record Choices(
        @Nullable ModelRef model,
        @Nullable String agent,
        @Nullable String project,
        @Nullable BackendName backend) {
    public static final Choices NONE = new Choices(null, null, null, null);

    public Choices on(BackendName name) {
        return new Choices(model, agent, project, name);
    }
}
