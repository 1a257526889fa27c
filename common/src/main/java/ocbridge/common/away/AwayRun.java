package ocbridge.common.away;

import java.nio.file.Path;
import java.time.Instant;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.common.conversation.ConversationId;
import org.jspecify.annotations.Nullable;

/**
 * @param id the id of the run's own conversation
 * @param ending set once the end is decided, shortly before the report is written
 */
public record AwayRun(
        ConversationId id,
        @Nullable ConversationId origin,
        Path folder,
        String ticket,
        boolean resumed,
        AwayPolicy policy,
        String oldHandoff,
        @Nullable Ending ending,
        String lastWords,
        @Nullable AwayReport report,
        Instant createdAt) {
    /** The names, in lower case, and the exit statuses are public. */
    public enum Ending {
        DONE(0),
        HANDOFF(3),
        TIME_LIMIT(4),
        COST_LIMIT(4),
        STOPPED(5),
        FAILED(6);

        private final int exitStatus;

        Ending(int exitStatus) {
            this.exitStatus = exitStatus;
        }

        public int exitStatus() {
            return exitStatus;
        }
    }
}
