package ocbridge.common.conversation;

import java.util.List;
import ocbridge.common.agent.ModelRef;
import org.jspecify.annotations.Nullable;

/**
 * What the settings give a session whose users chose nothing.
 *
 * @param workspace a path on the agent's machine; null for the agent's own folder
 * @param projects the other folders that a conversation may switch to
 */
public record SessionDefaults(
        @Nullable ModelRef model, @Nullable String workspace, List<String> projects) {}
