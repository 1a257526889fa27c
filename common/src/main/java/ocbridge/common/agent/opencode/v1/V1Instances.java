package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * v1 loads a directory's providers, agents, commands and skills on first use. If that use is cut short, by an abort or
 * by a client that dies, 1.19.5 keeps the interruption as the result: every later prompt fails while health stays green.
 */
final class V1Instances {
    private static final Logger LOG = LoggerFactory.getLogger(V1Instances.class);
    private static final List<String> LOADED_ON_FIRST_USE =
            List.of("/config/providers", "/agent", "/command", "/skill");
    private static final int INTERRUPTED = 499;

    private final OpenCodeHttp wire;
    private final Set<Optional<String>> loaded = ConcurrentHashMap.newKeySet();

    V1Instances(OpenCodeHttp wire) {
        this.wire = wire;
    }

    /** Runs work that needs the directory loaded. It is checked at first, and again after any failure. */
    <T> T whenLoaded(@Nullable String directory, Supplier<T> work) {
        try {
            if (!loaded.contains(Optional.ofNullable(directory))) {
                load(directory);
            }
            return work.get();
        } catch (BridgeException e) {
            loaded.clear();
            throw e;
        }
    }

    /** Returns once all is loaded, having thrown the instance away if it was broken. */
    void load(@Nullable String directory) {
        if (isBroken(directory)) {
            repair(directory);
        }
        loaded.add(Optional.ofNullable(directory));
    }

    /** v1 opens a missing folder like any other, and fails only when it reads there. */
    boolean isMissing(String directory) {
        return wire.call("/file")
                        .query("path", ".")
                        .query(V1Adapter.DIRECTORY, directory)
                        .exchange("GET", null)
                        .status()
                == 500;
    }

    void reload(String directory) {
        dispose(directory);
        load(directory);
    }

    /** One at a time, or a second repair would end the turns that the first made possible. */
    private synchronized void repair(@Nullable String directory) {
        if (isBroken(directory)) {
            LOG.warn("OpenCode's start-up was interrupted, which breaks every prompt. Making it load again");
            dispose(directory);
            if (isBroken(directory)) {
                throw new BridgeException(Failure.Kind.UPSTREAM_SILENT, "its start-up was interrupted");
            }
        }
    }

    private void dispose(@Nullable String directory) {
        wire.call("/instance/dispose").query(V1Adapter.DIRECTORY, directory).post(Json.object());
    }

    private boolean isBroken(@Nullable String directory) {
        return LOADED_ON_FIRST_USE.stream()
                .anyMatch(route -> wire.call(route)
                                .query(V1Adapter.DIRECTORY, directory)
                                .exchange("GET", null)
                                .status()
                        == INTERRUPTED);
    }

    /** Reads a list that needs the directory loaded. */
    JsonNode list(String route, @Nullable String directory) {
        return whenLoaded(directory, wire.call(route).query(V1Adapter.DIRECTORY, directory)::get);
    }
}
