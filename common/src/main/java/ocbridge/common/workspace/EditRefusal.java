package ocbridge.common.workspace;

/** Why a file cannot be opened in the editor, or saved. The transport words it. */
public final class EditRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Reason {
        /** Outside the project, secret, or git's own. */
        FORBIDDEN,
        /** A folder, a pipe, a device, or a link to nothing. */
        NOT_A_FILE,
        NOT_TEXT,
        TOO_LARGE,
        NO_PERMISSION,
        /** The message has the system's cause. */
        DISK
    }

    private final Reason reason;

    EditRefusal(Reason reason) {
        this(reason, reason.name());
    }

    EditRefusal(Reason reason, String cause) {
        super(cause, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
