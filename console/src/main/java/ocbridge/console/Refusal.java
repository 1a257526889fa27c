package ocbridge.console;

import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import java.util.Map;
import ocbridge.common.agent.Attachment;
import ocbridge.common.failure.Failure;
import ocbridge.common.workspace.FileRefusal;

/** An HTTP error response. Its message is a sentence for the admin. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final int status;
    private final String french;

    /** For a call that only a script or a faulty page can make. */
    public Refusal(int status, String english) {
        this(status, english, english);
    }

    public Refusal(int status, String english, String french) {
        super(english, null, false, false);
        this.status = status;
        this.french = french;
    }

    public static Refusal of(FileRefusal refusal) {
        return new Refusal(
                refusal.reason() == FileRefusal.Reason.TOO_LARGE ? 413 : 404, requireNonNull(refusal.getMessage()));
    }

    public static Refusal of(Failure failure) {
        int status = switch (failure.kind()) {
            case BUSY, QUEUE_FULL -> 409;
            case SESSION_GONE -> 404;
            case TOO_LARGE -> 413;
            case STORAGE, INTERNAL -> 500;
            default -> 502;
        };
        String detail = failure.kind() == Failure.Kind.TOO_LARGE ? "" : failure.detail();
        return new Refusal(status, (explain(failure.kind()) + " " + detail).strip());
    }

    public static String explain(Failure.Kind failure) {
        return switch (failure) {
            case BUSY, QUEUE_FULL -> "A turn is still running. Wait for it, or stop it first.";
            case UPSTREAM_DOWN, UPSTREAM_SILENT -> "OpenCode is not reachable.";
            case UPSTREAM_PASSWORD -> "OpenCode refuses the password. Check OPENCODE_SERVER_PASSWORD.";
            case UNSUPPORTED -> "The agent cannot do that here.";
            case UPSTREAM_REFUSED -> "OpenCode refused.";
            case SESSION_GONE -> "The session does not exist any more.";
            case UPSTREAM_TOO_OLD -> "This OpenCode is too old. Upgrade it.";
            case FOLDER_GONE -> "OpenCode cannot open the project's folder. It may have been deleted or moved.";
            case TOO_LARGE -> "A prompt's files may total %d MB.".formatted(Attachment.MAX_TOTAL_MB);
            case CUT_SHORT -> "The answer was cut short by the model's output limit or its provider's filter.";
            case CUT_OFF -> "The turn was cut off, and was not run again.";
            case AGENT_FAILED -> "The agent failed.";
            case EMPTY_REPLY -> "The agent ended with an empty reply.";
            case TOOL_DENIED -> "The turn ended because a request was denied.";
            case DECISION_REFUSED -> "OpenCode would not take the answer to a request, so the turn is being stopped.";
            case STOP_UNCONFIRMED -> "OpenCode did not confirm the stop, so the agent may still be at work.";
            case STORAGE -> "The database cannot be written. Free some space in DATA_DIR.";
            case INTERNAL -> "The daemon failed. Its log has the cause.";
        };
    }

    public void answer(Context context) {
        context.status(status).json(Map.of("message", Words.of(context).say(requireNonNull(getMessage()), french)));
    }
}
