package ocbridge.common.workspace;

/** Why a project's file or folder cannot be used. The message is a sentence in English; a room words the reason. */
public final class FileRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Reason {
        /** The project is not on the daemon's machine. */
        ELSEWHERE,
        /** The project is a home folder, or holds one. */
        HOME_FOLDER,
        MISSING,
        /** Outside the project, or secret. */
        FORBIDDEN,
        /** A folder, a pipe or a device. */
        NOT_A_FILE,
        TOO_LARGE
    }

    private final Reason reason;

    public FileRefusal(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
