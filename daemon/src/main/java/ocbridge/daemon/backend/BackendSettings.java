package ocbridge.daemon.backend;

import java.util.List;
import java.util.Set;
import ocbridge.common.agent.BackendName;

/**
 * @param further those beside {@code opencode}
 * @param defaults where new conversations go; never empty
 * @param secrets the names of the settings that hold their passwords
 * @param warnings what looks like a mistake, but may be meant
 */
public record BackendSettings(
        List<BackendDefinition> further, List<BackendName> defaults, Set<String> secrets, List<String> warnings) {

    /** If not, the daemon's own OpenCode is installed and started only when somebody uses it. */
    public boolean defaultsToOpenCode() {
        return defaults.contains(BackendName.OPENCODE);
    }

    public <T extends BackendDefinition> List<T> ofKind(Class<T> kind) {
        return further.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
