package ocbridge.common.agent;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the agent's own commands and skills. */
public interface AgentCommands extends MarkedTurns {
    /**
     * @param runsUnasked whether it is known to run shell commands that a session's rules do not reach
     * @param unaskingAgents the subagents that would run such commands, if the arguments named them with {@code @}
     */
    record AgentCommand(String name, boolean runsUnasked, List<String> unaskingAgents) {}

    List<AgentCommand> commands(@Nullable String directory, @Nullable String agent);

    /** Does not wait for its end. */
    void run(Session session, SessionSetup setup, String name, String arguments);

    /** Empty if no command has produced a message since the mark. */
    Optional<Reply> readRun(Session session, Instant mark);

    /** Stops the subagents to which a command was {@link Reply.Stage#DELEGATED}. */
    default void interruptDelegates(Session session, Instant mark) {}
}
