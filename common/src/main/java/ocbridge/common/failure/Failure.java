package ocbridge.common.failure;

import ocbridge.common.text.Texts;

/** @param detail the cause in a few words, fit to show a trusted user; often empty */
public record Failure(Kind kind, String detail) {
    private static final int MAX_PATH = 500;

    public enum Kind {
        /** The conversation has an unfinished turn. */
        BUSY,
        QUEUE_FULL,
        /** The agent lacks that ability, or the conversation does not take that action. */
        UNSUPPORTED,
        /** The backend does not record what each prompt changed, which a diff and an undo need. */
        NO_FILE_CHANGES,
        NO_COMPACTION,
        NO_PICTURES,
        /** A prompt's files are over the limit, which the detail gives in MB. */
        TOO_LARGE,
        /** Nothing listens at the agent's address, so the call had no effect. */
        UPSTREAM_DOWN,
        /** The agent gave no usable answer; the call may have had its effect. */
        UPSTREAM_SILENT,
        UPSTREAM_PASSWORD,
        /** The detail is its version, and the oldest that works. */
        UPSTREAM_TOO_OLD,
        /** The agent understood the call and said no. */
        UPSTREAM_REFUSED,
        /** The conversation's backend, which the detail names, is no longer in the settings. */
        BACKEND_REMOVED,
        /** The backend, which the detail names, cannot be made to obey the conversation's rules on tools. */
        POLICY_UNENFORCEABLE,
        /** The agent would run, unasked, what is in the project's file that the detail names. */
        PROJECT_UNTRUSTED,
        SESSION_GONE,
        /** The agent cannot open the project's folder, which the detail names. */
        FOLDER_GONE,
        /** Git could not make the conversation's worktree. */
        NO_WORKTREE,
        /** The agent died or restarted during the turn. */
        CUT_OFF,
        /** The model or its provider failed. */
        AGENT_FAILED,
        EMPTY_REPLY,
        /** The model stopped at its output limit, or its provider's filter stopped it. */
        CUT_SHORT,
        /** A refused permission or a dismissed question ended the turn. */
        TOOL_DENIED,
        /** The agent never confirmed a stop, so it may still be at work. */
        STOP_UNCONFIRMED,
        /** OpenCode kept refusing the decision on a request, so its turn was stopped. */
        DECISION_REFUSED,
        /** Our database cannot be written. */
        STORAGE,
        INTERNAL
    }

    public Failure {
        // A path or a backend's name is no secret, though a part of one may look like a key.
        boolean isName = kind == Kind.FOLDER_GONE
                || kind == Kind.NO_WORKTREE
                || kind == Kind.PROJECT_UNTRUSTED
                || kind == Kind.BACKEND_REMOVED
                || kind == Kind.POLICY_UNENFORCEABLE;
        detail = isName ? Texts.oneLine(detail, MAX_PATH) : Redaction.shortReason(detail);
    }

    public Failure(Kind kind) {
        this(kind, "");
    }

    /** Whether the same call may work later with nothing changed on our side. */
    public boolean isOutage() {
        return kind == Kind.UPSTREAM_DOWN || kind == Kind.UPSTREAM_SILENT || kind == Kind.UPSTREAM_PASSWORD;
    }

    /** Whether the provider rejected what it was sent. Each later prompt sends it the session's history again. */
    public boolean isRefusedContent() {
        return kind == Kind.AGENT_FAILED && detail.matches("HTTP (400|413|415|422)\\b.*");
    }

    @Override
    public String toString() {
        return detail.isEmpty() ? kind.name() : kind + " (" + detail + ")";
    }
}
