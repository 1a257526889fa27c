package ocbridge.common.settings;

/** Something that the admin must put right. The message names the cause and the fix, and needs no stack trace. */
public final class SetupException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SetupException(String message) {
        super(message);
    }

    public SetupException(String message, Throwable cause) {
        super(message, cause);
    }
}
