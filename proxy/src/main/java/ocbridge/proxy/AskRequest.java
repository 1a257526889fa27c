package ocbridge.proxy;

import java.util.Locale;
import ocbridge.common.agent.SessionId;
import ocbridge.common.text.Texts;
import ocbridge.proxy.screen.Charset;
import org.jspecify.annotations.Nullable;

/**
 * @param turtleKey names the turtle that this prompt's agent may drive
 * @param polled whether the client follows the job, rather than waiting on this call
 */
record AskRequest(
        String prompt,
        @Nullable SessionId session,
        @Nullable String turtleId,
        @Nullable String requestKey,
        @Nullable String turtleKey,
        Charset charset,
        boolean polled) {
    static final int MAX_LABEL = 200;

    static AskRequest from(RequestFields fields, boolean polled, int maxPromptChars) {
        String prompt = fields.text("prompt")
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> RequestFields.invalid("prompt is missing or empty."));
        if (Texts.length(prompt) > maxPromptChars) {
            throw new ApiError(
                    ErrorCode.PROMPT_TOO_LONG, "The prompt is over %d characters.".formatted(maxPromptChars));
        }
        Charset charset = switch (fields.text("charset").orElse("utf8").toLowerCase(Locale.ROOT)) {
            case "utf8", "utf-8" -> Charset.UTF8;
            case "latin1", "latin-1", "iso-8859-1" -> Charset.LATIN1;
            default -> throw RequestFields.invalid("charset must be latin1 or utf8.");
        };
        return new AskRequest(
                prompt,
                fields.text("sessionId").map(SessionId::new).orElse(null),
                fields.label("turtleId", MAX_LABEL).orElse(null),
                fields.label("requestKey", MAX_LABEL).orElse(null),
                fields.label("turtleKey", MAX_LABEL).orElse(null),
                charset,
                polled);
    }
}
