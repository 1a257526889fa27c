package ocbridge.common.agent.opencode.v1;

import ocbridge.common.agent.opencode.wire.Versions;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;

/** What a release of v1 can do. */
public record V1Version(String name) {
    public static final String OLDEST = "1.15.13";
    private static final String FIRST_TO_ORDER_BY_TIME = "1.18.15";

    /** @throws BridgeException {@code UPSTREAM_TOO_OLD}, since nothing shows that an older one obeys a session's rules */
    public void requireSupported() {
        if (Versions.isBefore(name, OLDEST)) {
            throw new BridgeException(Failure.Kind.UPSTREAM_TOO_OLD, name + " < " + OLDEST);
        }
    }

    boolean ordersMessagesById() {
        return Versions.isBefore(name, FIRST_TO_ORDER_BY_TIME);
    }
}
