package ocbridge.common.agent;

import java.util.List;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * What a running turn is doing. The model wrote all of it.
 *
 * @param tool the call under way, on one line
 * @param text what the latest step has said, as far as it is stored
 * @param retryCause set while the provider fails and the agent tries again
 */
public record Activity(
        @Nullable String tool,
        List<Step> plan,
        String text,
        @Nullable Failure retryCause) {
    public static final Activity NONE = new Activity(null, List.of(), "", null);

    public record Step(String title, Status status) {}

    public enum Status {
        PENDING,
        RUNNING,
        DONE
    }
}
