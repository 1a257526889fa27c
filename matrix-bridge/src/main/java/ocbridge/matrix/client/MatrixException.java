package ocbridge.matrix.client;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A call to the homeserver that failed. Messages hold no secret. */
public abstract sealed class MatrixException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private MatrixException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Down, slow, or not logged in yet. The call may have had its effect; the same call may work later. */
    public static final class Unavailable extends MatrixException {
        private static final long serialVersionUID = 1L;

        public Unavailable(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    public static final class RateLimited extends MatrixException {
        private static final long serialVersionUID = 1L;
        private final Duration retryAfter;

        public RateLimited(Duration retryAfter) {
            super("rate limited for " + retryAfter.toMillis() + " ms", null);
            this.retryAfter = retryAfter;
        }

        public Duration retryAfter() {
            return retryAfter;
        }
    }

    /** The same call will never work: forbidden, too large, malformed. */
    public static final class Refused extends MatrixException {
        private static final long serialVersionUID = 1L;

        private final boolean forbidden;

        public Refused(String message, @Nullable Throwable cause) {
            this(message, cause, false);
        }

        public Refused(String message, @Nullable Throwable cause, boolean forbidden) {
            super(message, cause);
            this.forbidden = forbidden;
        }

        /** Whether it was a 403, which a change of power levels can lift. */
        public boolean isForbidden() {
            return forbidden;
        }
    }
}
