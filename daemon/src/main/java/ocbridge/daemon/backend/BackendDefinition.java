package ocbridge.daemon.backend;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.opencode.Endpoint;
import org.jspecify.annotations.Nullable;

/** One of {@code BACKENDS}. */
public sealed interface BackendDefinition {
    BackendName name();

    /** The name of one of its settings, such as {@code BACKEND_LAB_URL}. */
    default String setting(String suffix) {
        return prefix(name().value()) + suffix;
    }

    static String prefix(String name) {
        return "BACKEND_" + name.toUpperCase(Locale.ROOT).replace('-', '_') + "_";
    }

    /** @param variables what it gets beyond the basics that every confined command has */
    record Acp(
            BackendName name,
            List<String> command,
            Map<String, String> variables,
            Path workspace,
            Duration startTimeout)
            implements BackendDefinition {
        /** The command and the variables may hold keys. */
        @Override
        public String toString() {
            return "ACP backend " + name.value();
        }
    }

    /** @param workspace a path on the server's machine; null for the server's own folder */
    record OpenCode(
            BackendName name, Endpoint endpoint, @Nullable String workspace) implements BackendDefinition {
        /** By its address alone, with no look-up. */
        public boolean isLocal() {
            return endpoint.url().host().matches("localhost|127(\\.\\d+){3}|::1");
        }
    }
}
