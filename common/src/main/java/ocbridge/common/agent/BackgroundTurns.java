package ocbridge.common.agent;

/** Finds the turns that the agent starts by itself, as when a background job ends. */
public interface BackgroundTurns extends Ability {
    /** Looks for the first such turn after that message. */
    Unprompted findUnprompted(Session session, MessageId after);
}
