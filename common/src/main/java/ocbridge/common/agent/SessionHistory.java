package ocbridge.common.agent;

import java.util.Optional;

/** Reads a session back. */
public interface SessionHistory extends Ability {
    Transcript transcript(Session session, int messages);

    Optional<Transcript.ToolCall> toolCall(Session session, AgentRequests.CallId call);

    /** In dollars, its subagents included. */
    double cost(Session session);

    /** Empty if it has had none. */
    String firstPrompt(Session session);
}
