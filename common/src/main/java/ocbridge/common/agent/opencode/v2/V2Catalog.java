package ocbridge.common.agent.opencode.v2;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.Versions;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Lists a folder's agents, commands and skills. v2 loads its plugins when a call first names a folder, and answers
 * meanwhile. Until they have loaded, these lists lack the user's own entries and rules.
 */
final class V2Catalog {
    /** From this release on, the list of agents waits by itself. */
    private static final String FIRST_TO_WAIT_FOR_AGENTS = "2.2.5";

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final OpenCodeHttp wire;

    /** Only such a server pays for a look at its plugins before each prompt. */
    private volatile boolean listsAgentsEarly = true;

    V2Catalog(OpenCodeHttp wire) {
        this.wire = wire;
    }

    void use(String version) {
        listsAgentsEarly = Versions.isBefore(version, FIRST_TO_WAIT_FOR_AGENTS);
    }

    OpenCodeHttp.Call agents(@Nullable String directory) {
        if (listsAgentsEarly) {
            awaitPlugins(directory);
        }
        return wire.call("/api/agent").query(V2Adapter.DIRECTORY, directory);
    }

    Stream<String> commands(@Nullable String directory) {
        awaitPlugins(directory);
        return names("/api/command", "name", directory);
    }

    Stream<String> commandsAndSkills(@Nullable String directory) {
        awaitPlugins(directory);
        return Stream.concat(names("/api/command", "name", directory), names("/api/skill", "id", directory));
    }

    private Stream<String> names(String route, String field, @Nullable String directory) {
        return V2Projects.list(wire, route, directory)
                .valueStream()
                .map(entry -> entry.path(field).asText());
    }

    /** The list of plugins is empty until the last one has loaded. */
    private void awaitPlugins(@Nullable String directory) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (V2Projects.list(wire, "/api/plugin", directory).isEmpty()) {
            if (System.nanoTime() - deadline > 0) {
                throw new BridgeException(Failure.Kind.UPSTREAM_DOWN, "it is still loading its plugins");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }
}
