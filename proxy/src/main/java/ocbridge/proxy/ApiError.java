package ocbridge.proxy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/** An error response for a turtle. Its message is one short sentence, with no detail from the provider. */
final class ApiError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** {@code error} and {@code code} are the same, since clients are written against either. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Body(
            String error,
            String code,
            String message,
            @Nullable String sessionId,
            @Nullable String jobId,
            @Nullable Long retryAfter) {}

    private final ErrorCode code;
    private final transient @Nullable Job job;
    private final @Nullable Long retryAfter;

    ApiError(ErrorCode code, String message) {
        this(code, message, null, null);
    }

    private ApiError(ErrorCode code, String message, @Nullable Job job, @Nullable Long retryAfter) {
        super(message, null, false, false);
        this.code = code;
        this.job = job;
        this.retryAfter = retryAfter;
    }

    static ApiError rateLimited(String message, Duration wait) {
        return new ApiError(
                ErrorCode.RATE_LIMITED,
                message,
                null,
                Math.max(1, wait.plusMillis(999).toSeconds()));
    }

    static ApiError of(Failure.Kind failure) {
        return switch (failure) {
            case BUSY, QUEUE_FULL -> new ApiError(ErrorCode.BUSY, "This session is still answering another prompt.");
            case UPSTREAM_DOWN, UPSTREAM_SILENT -> new ApiError(ErrorCode.UPSTREAM_DOWN, "The agent is not reachable.");
            case UPSTREAM_PASSWORD -> new ApiError(ErrorCode.UPSTREAM_DOWN, "OpenCode refuses the proxy's password.");
            case UPSTREAM_TOO_OLD -> new ApiError(ErrorCode.UPSTREAM_DOWN, "OpenCode is too old for this proxy.");
            case FOLDER_GONE, NO_WORKTREE ->
                new ApiError(ErrorCode.AGENT_FAILED, "The agent's folder does not exist any more.");
            case TOO_LARGE -> new ApiError(ErrorCode.PROMPT_TOO_LONG, "The prompt's files are too large.");
            case CUT_SHORT -> new ApiError(ErrorCode.AGENT_FAILED, "The answer was cut short before it began.");
            case CUT_OFF -> new ApiError(ErrorCode.UPSTREAM_DOWN, "The agent went down before the turn ended.");
            case BACKEND_REMOVED, SESSION_GONE ->
                new ApiError(ErrorCode.SESSION_EXPIRED, "This session does not exist any more.");
            case UPSTREAM_REFUSED, AGENT_FAILED -> new ApiError(ErrorCode.AGENT_FAILED, "The agent failed to answer.");
            case EMPTY_REPLY, TOOL_DENIED, DECISION_REFUSED ->
                new ApiError(ErrorCode.AGENT_FAILED, "The agent ended with no answer.");
            case POLICY_UNENFORCEABLE, PROJECT_UNTRUSTED ->
                new ApiError(ErrorCode.AGENT_FAILED, "The agent cannot be held to a turtle's rules on tools.");
            case UNSUPPORTED, NO_FILE_CHANGES, NO_COMPACTION, NO_PICTURES ->
                new ApiError(ErrorCode.AGENT_FAILED, "The agent cannot do that here.");
            case STOP_UNCONFIRMED -> stopped();
            case STORAGE -> new ApiError(ErrorCode.INTERNAL_ERROR, "The proxy cannot write to its disk.");
            case INTERNAL -> new ApiError(ErrorCode.INTERNAL_ERROR, "The proxy failed; its log has the cause.");
        };
    }

    static ApiError stopped() {
        return new ApiError(ErrorCode.STOPPED, "The turn was stopped.");
    }

    /** Names the session, so that a turtle whose first prompt failed can still go on in it. */
    ApiError in(Job asked) {
        return code == ErrorCode.SESSION_EXPIRED ? this : new ApiError(code, requireNonNull(getMessage()), asked, null);
    }

    ErrorCode code() {
        return code;
    }

    Body body() {
        return new Body(
                code.wireName(),
                code.wireName(),
                requireNonNull(getMessage()),
                job == null ? null : job.session().value(),
                job == null ? null : job.id(),
                retryAfter);
    }
}
