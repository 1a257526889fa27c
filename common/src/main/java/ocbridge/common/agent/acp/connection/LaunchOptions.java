package ocbridge.common.agent.acp.connection;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a kind of agent needs beyond its configured command. A relative path starts at the agent's home folder.
 *
 * @param arguments added after the command's own
 * @param environment added to the agent's variables, whose values it overrides
 * @param stateFolders where the agent keeps its sessions, which the sandbox lets it write
 * @param settings what the sandbox keeps read-only inside those folders. One that is missing is first created: a name
 *     that ends in {@code .json} as an empty object, another name with an extension as an empty file, and any other as
 *     a folder.
 */
public record LaunchOptions(
        List<String> arguments, Map<String, String> environment, List<Path> stateFolders, List<Path> settings) {
    public static final LaunchOptions NONE = new LaunchOptions(List.of(), Map.of(), List.of(), List.of());

    /** The environment may hold keys. */
    @Override
    public String toString() {
        return "LaunchOptions" + arguments;
    }
}
