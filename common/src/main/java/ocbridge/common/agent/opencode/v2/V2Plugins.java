package ocbridge.common.agent.opencode.v2;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * v2 loads its plugins when a call first names a folder, and answers meanwhile. Until they have loaded, that folder's
 * lists lack the user's own commands, skills, agents and rules.
 */
final class V2Plugins {
    /** From this release on, the list of agents waits by itself. */
    static final String FIRST_TO_WAIT_FOR_AGENTS = "2.2.5";

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private V2Plugins() {}

    /** The list of plugins is empty until the last one has loaded. */
    static void awaitLoaded(OpenCodeHttp wire, @Nullable String directory) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (V2Projects.list(wire, "/api/plugin", directory).isEmpty()) {
            if (System.nanoTime() - deadline > 0) {
                throw new BridgeException(Failure.Kind.UPSTREAM_DOWN, "it is still loading its plugins");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }
}
