package ocbridge.common.request;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.opencode.Ask;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import org.jspecify.annotations.Nullable;

/**
 * @param number what people call it, on its {@link RequestListener#board}
 * @param session the one that asks: a subagent's, or else {@code root}
 * @param answers to the questions answered so far
 * @param resolution null while it is open
 * @param createdAt when its latest question was asked
 */
public record Request(
        long id,
        ConversationId conversation,
        int number,
        String remoteId,
        Session session,
        SessionId root,
        Ask ask,
        List<List<String>> answers,
        @Nullable Resolution resolution,
        String reason,
        Instant createdAt) {

    public enum Resolution {
        ALLOWED,
        /** Allowed, and its patterns granted to the conversation. */
        ALWAYS,
        DENIED,
        ANSWERED,
        TIMED_OUT,
        /** Somebody answered it in OpenCode itself. */
        ELSEWHERE,
        /** Its turn was stopped or cut off. */
        CANCELLED,
        /** Allowed by an earlier grant, and never shown. */
        GRANTED,
        /** Refused and never shown: a rule denies it, or its turn was over. */
        UNWANTED
    }

    public boolean isOpen() {
        return resolution == null;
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
