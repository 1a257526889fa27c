package ocbridge.common.action;

import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.turn.Turn;

/** What became of a prompt, a command or a compaction. A busy conversation or an exceeded limit throws {@link BridgeException} instead. */
public sealed interface PromptResult {
    /**
     * It is stored, and from now on gets exactly one outcome.
     *
     * @param ahead how many turns come before it
     */
    record Accepted(Turn turn, int ahead) implements PromptResult {}

    /** Nothing was stored. */
    enum Refused implements PromptResult {
        /** The conversation's transport is switched off, so the prompt would only wait. */
        TRANSPORT_OFF,
        /** Its session was reset, and only its transport can start another. */
        SESSION_RESET,
        /** It is an away run. */
        UNATTENDED,
        /** It is not trusted with the project's files. */
        FILES_NOT_ALLOWED,
        /** The command could run shell commands without approval. */
        RUNS_UNASKED,
        NOTHING_TO_COMPACT
    }

    /** For a plain prompt from the conversation's own transport, which is never refused. */
    default Accepted orElseThrow() {
        if (this instanceof Accepted accepted) {
            return accepted;
        }
        throw new BridgeException(Failure.Kind.UNSUPPORTED, toString());
    }
}
