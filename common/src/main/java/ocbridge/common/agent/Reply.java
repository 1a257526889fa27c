package ocbridge.common.agent;

import ocbridge.common.failure.Failure;

/**
 * What the agent's stored messages say about one prompt. It is final only once the session is inactive.
 *
 * @param text the text parts of the messages that answer the prompt
 * @param lastMessage the last message that belongs to the turn
 * @param backgroundJobs jobs that the turn started in the background, minus those reported to it as ended
 */
public record Reply(Verdict verdict, String text, Usage usage, MessageId lastMessage, int backgroundJobs) {
    public static Reply none(Verdict verdict, MessageId prompt) {
        return new Reply(verdict, "", Usage.NONE, prompt, 0);
    }

    public sealed interface Verdict {}

    public enum Stage implements Verdict {
        /** The agent does not have the prompt. */
        UNSEEN,
        /** It has the prompt, and may not count the session as active yet. */
        STARTING,
        /** Begun, with no outcome. */
        OPEN,
        /** A command is at work in a subagent, while the session itself is idle. */
        DELEGATED,
        ANSWERED,
        INTERRUPTED
    }

    public record Failed(Failure failure) implements Verdict {
        public Failed(Failure.Kind kind, String detail) {
            this(new Failure(kind, detail));
        }
    }
}
