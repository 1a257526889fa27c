package ocbridge.common.agent;

import java.util.List;
import ocbridge.common.concurrent.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * An agent, with what the settings say about it.
 *
 * @param model for a conversation that chose none; null leaves it to the agent
 * @param workspace where new sessions work, as a path on the agent's machine; null for the agent's own folder
 * @param projects the other folders that a conversation may switch to
 * @param isLocal whether its paths may name this machine's files. If not, a folder here with the same path is not its own
 * @param scheduler runs the calls to it. No other backend shares it, so one that hangs delays no other
 */
public record Backend(
        BackendName name,
        Agent agent,
        @Nullable ModelRef model,
        @Nullable String workspace,
        List<String> projects,
        boolean isLocal,
        Scheduler scheduler) {}
