package ocbridge.common.agent;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The permissions and questions that wait in the agent. */
public interface AgentRequests {
    /**
     * @param call null if no tool call asks
     * @param ask calls the agent. Empty if the request must be refused without being shown: its turn is over, or a rule denies it
     */
    record Listed(
            String id, SessionId session, @Nullable CallId call, boolean isQuestion, Supplier<Optional<Ask>> ask) {}

    /** A tool call, and the message that holds it. */
    record CallId(String message, String id) {}

    enum CallState {
        /** Waiting or at work, or left so by a server that died. */
        RUNNING,
        COMPLETED,
        /** A person denied it. */
        REFUSED,
        /** Aborted or failed, before or after it was allowed. */
        FAILED,
        UNKNOWN
    }

    /** Subagents' requests are included, under their own sessions. */
    List<Listed> list(String directory);

    Optional<SessionId> parentOf(SessionId session);

    CallState stateOf(Session session, CallId call);

    /** Allows this one call. Like the other answers, false if the request is no longer there. */
    boolean allow(Session session, String id);

    /** With a reason, the agent reads it and goes on. With none, the turn ends. */
    boolean deny(Session session, String id, Ask ask, String reason);

    /** @param answers for each question, the chosen values or one free text */
    boolean answer(Session session, String id, Ask.Questions ask, List<List<String>> answers);
}
