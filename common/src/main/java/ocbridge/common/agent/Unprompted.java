package ocbridge.common.agent;

import org.jspecify.annotations.Nullable;

/**
 * The result of looking for a turn that the daemon did not start.
 *
 * @param mark if one was found, the message that opened it; otherwise where the next search may start
 * @param prompt what a person typed into the agent itself; null if the agent began the turn
 */
public record Unprompted(
        boolean found, MessageId mark, @Nullable String prompt) {
    public Unprompted(boolean found, MessageId mark) {
        this(found, mark, null);
    }
}
