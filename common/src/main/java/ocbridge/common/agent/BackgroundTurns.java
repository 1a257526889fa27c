package ocbridge.common.agent;

import java.util.Optional;

/** Finds the turns that the daemon did not start: those typed into the agent's terminal, and those that follow a background job. */
public interface BackgroundTurns extends Ability {
    /** Looks for the first such turn after that message. If an undo has deleted the message, it gives the latest prompt. */
    Unprompted findUnprompted(Session session, MessageId after);

    /** The session's latest prompt, whoever sent it. */
    Optional<Unprompted> latestPrompt(Session session);
}
