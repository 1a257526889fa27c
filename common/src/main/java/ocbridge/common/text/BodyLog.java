package ocbridge.common.text;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The only way by which a prompt or a reply reaches the log. {@code LOG_BODIES} switches this logger on. */
public final class BodyLog {
    public static final String NAME = "ocbridge.bodies";
    private static final Logger LOG = LoggerFactory.getLogger(NAME);

    private BodyLog() {}

    public static void log(String what, String body) {
        if (LOG.isTraceEnabled()) {
            LOG.trace("{}: {}", what, Json.write(body));
        }
    }
}
