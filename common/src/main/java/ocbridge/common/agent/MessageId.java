package ocbridge.common.agent;

import java.util.UUID;

public record MessageId(String value) {
    private static final String OUR_PREFIX = "msg_ocb";

    /** Unique across sessions and installations, as OpenCode requires. */
    public static MessageId generate() {
        return new MessageId(OUR_PREFIX + UUID.randomUUID().toString().replace("-", ""));
    }

    public boolean isOurs() {
        return value.startsWith(OUR_PREFIX);
    }
}
