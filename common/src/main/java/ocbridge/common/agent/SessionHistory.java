package ocbridge.common.agent;

/** Reads a session back. */
public interface SessionHistory extends Ability {
    Transcript transcript(Session session, int messages);

    /** In dollars, its subagents included. */
    double cost(Session session);
}
