package ocbridge.common.agent;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the agent wants from a person before it goes on. The model wrote all of it. */
public sealed interface Ask {
    /**
     * @param subject what would run or be touched, for people to read. No rule may be decided from it
     * @param resources the pieces that the agent matches against rules
     * @param patterns what the agent suggests granting for the future
     * @param input null if the agent did not show it, or the first release stored the request
     */
    record Permission(
            String action,
            String subject,
            List<String> resources,
            List<String> patterns,
            @Nullable Input input) implements Ask {}

    /**
     * The arguments of the tool call that asks.
     *
     * @param command the whole line; empty unless it is an ordinary call to the shell
     * @param folder where it runs; empty for the session's own
     */
    record Input(String command, String folder, boolean background) {}

    record Questions(List<Question> questions) implements Ask {}

    /** @param key the agent's name for it */
    record Question(String key, String text, List<Option> options, boolean multiple) {}

    record Option(String value, String label, String description) {}
}
