package ocbridge.common.failure;

/** @param detail the cause in a few words, fit to show a trusted user; often empty */
public record Failure(Kind kind, String detail) {
    public enum Kind {
        /** The conversation has an unfinished turn. */
        BUSY,
        QUEUE_FULL,
        /** Nothing listens at OpenCode's address, so the call had no effect. */
        UPSTREAM_DOWN,
        /** OpenCode gave no usable answer; the call may have had its effect. */
        UPSTREAM_SILENT,
        UPSTREAM_PASSWORD,
        /** OpenCode understood the call and said no. */
        UPSTREAM_REFUSED,
        SESSION_GONE,
        /** OpenCode died or restarted during the turn. */
        CUT_OFF,
        /** The model or its provider failed. */
        AGENT_FAILED,
        EMPTY_REPLY,
        /** A refused permission or a dismissed question ended the turn. */
        TOOL_DENIED,
        /** OpenCode never confirmed a stop, so the agent may still be at work. */
        STOP_UNCONFIRMED,
        /** Our database cannot be written. */
        STORAGE,
        INTERNAL
    }

    public Failure {
        detail = Redaction.shortReason(detail);
    }

    public Failure(Kind kind) {
        this(kind, "");
    }

    /** Whether the same call may work later with nothing changed on our side. */
    public boolean isOutage() {
        return kind == Kind.UPSTREAM_DOWN || kind == Kind.UPSTREAM_SILENT || kind == Kind.UPSTREAM_PASSWORD;
    }

    @Override
    public String toString() {
        return detail.isEmpty() ? kind.name() : kind + " (" + detail + ")";
    }
}
