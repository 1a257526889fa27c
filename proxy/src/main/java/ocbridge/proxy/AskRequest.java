package ocbridge.proxy;

import ocbridge.common.opencode.SessionId;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

record AskRequest(
        String prompt,
        @Nullable SessionId session,
        @Nullable String turtleId) {
    static final int MAX_LABEL = 200;

    static AskRequest from(RequestFields fields, int maxPromptChars) {
        String prompt = fields.text("prompt")
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> RequestFields.invalid("prompt is missing or empty."));
        if (Texts.length(prompt) > maxPromptChars) {
            throw new ApiError(
                    ErrorCode.PROMPT_TOO_LONG, "The prompt is over %d characters.".formatted(maxPromptChars));
        }
        return new AskRequest(
                prompt,
                fields.text("sessionId").map(SessionId::new).orElse(null),
                fields.label("turtleId", MAX_LABEL).orElse(null));
    }
}
