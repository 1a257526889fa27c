package ocbridge.proxy;

import java.util.Locale;

/** The stable codes of the turtle API. */
enum ErrorCode {
    INVALID_REQUEST(400),
    UNAUTHORIZED(401),
    NOT_FOUND(404),
    BUSY(409),
    STOPPED(409),
    SESSION_EXPIRED(410),
    PROMPT_TOO_LONG(413),
    RATE_LIMITED(429),
    INTERNAL_ERROR(500),
    UPSTREAM_DOWN(502),
    AGENT_FAILED(502),
    UPSTREAM_TIMEOUT(504);

    private final int status;

    ErrorCode(int status) {
        this.status = status;
    }

    int status() {
        return status;
    }

    String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
