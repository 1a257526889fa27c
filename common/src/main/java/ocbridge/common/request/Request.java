package ocbridge.common.request;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.conversation.ConversationId;
import org.jspecify.annotations.Nullable;

/**
 * @param number the number that users type, unique within its {@link RequestListener#board}
 * @param session the one that asks: a subagent's, or else {@code root}
 * @param call the tool call that asks, if it is known
 * @param answers to the questions answered so far
 * @param resolution null while it is open
 * @param attempted whether the agent may have the decision already
 * @param createdAt when its latest question was asked
 */
public record Request(
        long id,
        ConversationId conversation,
        int number,
        String remoteId,
        Session session,
        SessionId root,
        AgentRequests.@Nullable CallId call,
        Ask ask,
        List<List<String>> answers,
        @Nullable Resolution resolution,
        String reason,
        boolean attempted,
        Instant createdAt) {

    public enum Resolution {
        ALLOWED,
        /** Allowed, and its patterns granted to the conversation. */
        ALWAYS,
        DENIED,
        ANSWERED,
        TIMED_OUT,
        /** The agent stopped listing it while it was open. Its {@link Delivery} will say why. */
        MISSING,
        /** Its turn was stopped or cut off before the agent had a decision. */
        CANCELLED,
        /** Allowed by an earlier grant, and never shown. */
        GRANTED,
        /** Refused and never shown: a rule denies it, or its turn was over. */
        UNWANTED
    }

    public boolean isOpen() {
        return resolution == null;
    }

    /** Whether the decision lets the tool call go on. */
    public boolean isApproved() {
        return resolution == Resolution.ALLOWED
                || resolution == Resolution.ALWAYS
                || resolution == Resolution.GRANTED
                || resolution == Resolution.ANSWERED;
    }

    public boolean isDenied() {
        return resolution == Resolution.DENIED || resolution == Resolution.TIMED_OUT;
    }

    public boolean isFromSubagent() {
        return !session.id().equals(root);
    }

    /** Several questions in one request are asked one after the other. */
    public Optional<Ask.Question> nextQuestion() {
        return ask instanceof Ask.Questions asked
                ? asked.questions().stream().skip(answers.size()).findFirst()
                : Optional.empty();
    }
}
